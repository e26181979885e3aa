#!/bin/sh
git fetch
git reset --hard origin/main

// Drives `gatemux mcp` with the official client, and exits 0 only if all is as expected.
// Usage: node client.mjs LAUNCHER, in an empty folder.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const client = new Client({ name: "typescript", version: "1.0.0" });
const faults = [];
client.onerror = (error) => faults.push(error);
await client.connect(
  new StdioClientTransport({
    command: process.argv[2],
    args: ["mcp", "--permission-mode", "bypassPermissions"],
    env: process.env,
  }),
);

async function call(name, given, options) {
  const result = await client.callTool({ name, arguments: given }, undefined, options);
  return { failed: result.isError, text: result.content.map((part) => part.text).join("\n") };
}

assert.equal(client.getServerVersion().name, "gatemux");
assert.match(client.getInstructions(), /safety gate/);
const names = (await client.listTools()).tools.map((tool) => tool.name);
for (const name of ["run_command", "read_file", "write_file", "delete_file"]) {
  assert.ok(names.includes(name), name);
}

const content = "naïve 😀\n";
assert.equal((await call("write_file", { path: "note", content })).failed, false);
assert.equal(readFileSync("note", "utf8"), content);
assert.deepEqual(await call("read_file", { path: "note" }), { failed: false, text: content });
assert.equal((await call("run_command", { command: "cat note" })).text, `${content}\nExit code: 0`);

const refused = await call("run_command", { command: "echo forbidden" });
assert.equal(refused.failed, true);
assert.match(refused.text, /Never allowed/);
await assert.rejects(call("no_such_tool", {}), /Unknown tool/);

const abort = new AbortController();
const slow = call("run_command", { command: "touch begun; sleep 60" }, { signal: abort.signal });
while (!existsSync("begun")) await pause(20);
abort.abort();
await assert.rejects(slow);
assert.match((await call("run_command", { command: "echo free" }, { timeout: 25_000 })).text, /^free/);

await client.close();
assert.deepEqual(faults, []);

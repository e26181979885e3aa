package dev.gatemux.dist.packaging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class PlainBytecodeTest {
  @Test
  void aRewrittenClassGivesTheSameAnswers() throws Exception {
    Object rewritten =
        rewriting().loadClass(Samples.class.getName()).getConstructor().newInstance();

    assertThat(rewritten.getClass()).isNotEqualTo(Samples.class);
    assertThat(((Supplier<?>) rewritten).get()).isEqualTo(new Samples().get());
  }

  @Test
  void onlyToStringIsLeftToGenerate() {
    assertThat(generatedIn(Samples.Every.class)).containsExactly("toString");
    assertThat(generatedIn(Samples.Shape.class)).isEmpty();
  }

  @Test
  void anOldClassGetsAVersionThatIsCached() {
    byte[] lifted = PlainBytecode.of(bytes("picocli.CommandLine"));

    assertThat(ClassFile.of().parse(lifted).majorVersion()).isEqualTo(ClassFile.JAVA_6_VERSION);
    assertThat(new String(lifted, ISO_8859_1)).contains("StackMapTable");
    assertThat(ClassFile.of().verify(lifted)).isEmpty();
  }

  private static List<String> generatedIn(Class<?> type) {
    return ClassFile.of().parse(PlainBytecode.of(bytes(type.getName()))).methods().stream()
        .flatMap(method -> method.code().stream())
        .flatMap(code -> code.elementStream())
        .filter(InvokeDynamicInstruction.class::isInstance)
        .map(call -> ((InvokeDynamicInstruction) call).name().stringValue())
        .toList();
  }

  private static ClassLoader rewriting() {
    return new ClassLoader(null) {
      @Override
      protected Class<?> findClass(String name) {
        byte[] plain = PlainBytecode.of(bytes(name));
        return defineClass(name, plain, 0, plain.length);
      }
    };
  }

  private static byte[] bytes(String name) {
    try (InputStream in =
        ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static final class Samples implements Supplier<List<Object>> {
    record Every(boolean z, byte b, char c, short s, int i, long j, float f, double d, String o) {}

    interface Shape {
      static int of(Object value) {
        return switch (value) {
          case null -> 0;
          case Every every when every.z() -> 1;
          case String text when text.isEmpty() -> 2;
          case Every _ -> 3;
          case CharSequence _, int[] _ -> 4;
          default -> 5;
        };
      }
    }

    record Empty() {}

    @Override
    public List<Object> get() {
      List<Object> values = new ArrayList<>(Arrays.asList(null, "", "x", 7, new Empty()));
      for (int odd = 0; odd < 11; odd++) {
        values.add(
            new Every(
                odd == 0,
                (byte) (odd == 1 ? -1 : 1),
                odd == 2 ? '\uffff' : 'a',
                (short) (odd == 3 ? -1 : 1),
                odd == 4 ? Integer.MIN_VALUE : 1,
                odd == 5 ? 1L << 40 : 0,
                odd == 6 ? -0f : 0f,
                odd == 7 ? 1 : Double.NaN,
                odd == 8 ? null : "o"));
      }
      List<Object> answers = new ArrayList<>(List.of(Shape.of(new int[0])));
      for (Object value : values) {
        answers.add(Shape.of(value));
        if (value != null) {
          answers.add(value.hashCode());
          values.forEach(other -> answers.add(value.equals(other)));
        }
      }
      return answers;
    }
  }
}

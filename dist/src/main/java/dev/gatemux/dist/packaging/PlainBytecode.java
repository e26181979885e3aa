package dev.gatemux.dist.packaging;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a class so that a start-up cache can hold all of it.
 *
 * <p>javac leaves a record's {@code equals} and {@code hashCode}, and every switch over types, to
 * be generated at first use. No cache holds that work, and it was a quarter of the server's start.
 * Each becomes a call to an ordinary method that does the same. A class from before Java 6 is not
 * cached at all, so it is given the version and the stack maps that it lacks.
 */
final class PlainBytecode {
  private static final ClassDesc OBJECTS = ClassDesc.of("java.util.Objects");
  private static final int ADDED =
      ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC;

  private final ClassModel model;
  private final ClassDesc self;
  private final List<Consumer<ClassBuilder>> added = new ArrayList<>();

  private PlainBytecode(ClassModel model) {
    this.model = model;
    self = model.thisClass().asSymbol();
  }

  static byte[] of(byte[] classFile) {
    ClassModel model = ClassFile.of().parse(classFile);
    PlainBytecode plain = new PlainBytecode(model);
    CodeTransform calls = plain::replaceCall;
    return ClassFile.of()
        .transformClass(
            model,
            ClassTransform.transformingMethodBodies(calls)
                .andThen(PlainBytecode::liftVersion)
                .andThen(ClassTransform.endHandler(type -> plain.addMethods(type))));
  }

  private static void liftVersion(ClassBuilder type, ClassElement element) {
    boolean old =
        element instanceof ClassFileVersion version
            && version.majorVersion() < ClassFile.JAVA_6_VERSION;
    type.with(old ? ClassFileVersion.of(ClassFile.JAVA_6_VERSION, 0) : element);
  }

  private void addMethods(ClassBuilder type) {
    added.forEach(method -> method.accept(type));
  }

  private void replaceCall(CodeBuilder code, CodeElement element) {
    Consumer<CodeBuilder> body =
        element instanceof InvokeDynamicInstruction call ? bodyOf(call) : null;
    if (body != null) {
      MethodTypeDesc signature = ((InvokeDynamicInstruction) element).typeSymbol();
      String name = "plain$" + added.size();
      added.add(type -> type.withMethodBody(name, signature, ADDED, body));
      code.invokestatic(self, name, signature, model.flags().has(AccessFlag.INTERFACE));
    } else {
      code.with(element);
    }
  }

  private @Nullable Consumer<CodeBuilder> bodyOf(InvokeDynamicInstruction call) {
    List<ConstantDesc> arguments = call.bootstrapArgs();
    boolean onlyClasses =
        arguments.stream()
            .allMatch(label -> label instanceof ClassDesc type && !type.isPrimitive());
    return switch (call.bootstrapMethod().owner().displayName() + "." + call.name()) {
      case "ObjectMethods.equals" -> code -> equality(code, fields(arguments));
      case "ObjectMethods.hashCode" -> code -> hash(code, fields(arguments));
      case "SwitchBootstraps.typeSwitch" ->
          onlyClasses ? code -> firstMatch(code, arguments) : null;
      default -> null;
    };
  }

  private record Field(String name, ClassDesc type) {
    /** The class whose static {@code hashCode} and {@code compare} a record uses for it. */
    ClassDesc box() {
      return ClassDesc.of(
          "java.lang",
          switch (TypeKind.from(type)) {
            case BOOLEAN -> "Boolean";
            case LONG -> "Long";
            case FLOAT -> "Float";
            case DOUBLE -> "Double";
            default -> "Integer";
          });
    }

    ClassDesc widened() {
      TypeKind kind = TypeKind.from(type);
      return kind == TypeKind.BOOLEAN ? type : kind.asLoadable().upperBound();
    }
  }

  /** The first two arguments are the record and its names; each other reads one field. */
  private static List<Field> fields(List<ConstantDesc> arguments) {
    return arguments.stream()
        .skip(2)
        .map(DirectMethodHandleDesc.class::cast)
        .map(getter -> new Field(getter.methodName(), getter.invocationType().returnType()))
        .toList();
  }

  private void equality(CodeBuilder code, List<Field> fields) {
    Label differs = code.newLabel();
    Label same = code.newLabel();
    code.aload(0).aload(1).if_acmpeq(same);
    code.aload(1).instanceOf(self).ifeq(differs);
    for (Field field : fields) {
      code.aload(0).getfield(self, field.name(), field.type());
      code.aload(1).checkcast(self).getfield(self, field.name(), field.type());
      if (field.type().isPrimitive()) {
        var compare = MethodTypeDesc.of(CD_int, field.widened(), field.widened());
        code.invokestatic(field.box(), "compare", compare).ifne(differs);
      } else {
        var equals = MethodTypeDesc.of(CD_boolean, CD_Object, CD_Object);
        code.invokestatic(OBJECTS, "equals", equals).ifeq(differs);
      }
    }
    code.labelBinding(same).iconst_1().ireturn();
    code.labelBinding(differs).iconst_0().ireturn();
  }

  private void hash(CodeBuilder code, List<Field> fields) {
    code.iconst_0();
    for (Field field : fields) {
      code.bipush(31).imul().aload(0).getfield(self, field.name(), field.type());
      ClassDesc owner = field.type().isPrimitive() ? field.box() : OBJECTS;
      code.invokestatic(owner, "hashCode", MethodTypeDesc.of(CD_int, field.widened())).iadd();
    }
    code.ireturn();
  }

  /**
   * Takes the value and the first case to try; gives -1 for null, and one past the end for none.
   */
  private static void firstMatch(CodeBuilder code, List<ConstantDesc> labels) {
    Label present = code.newLabel();
    code.aload(0).ifnonnull(present).iconst_m1().ireturn().labelBinding(present);
    for (int i = 0; i < labels.size(); i++) {
      Label next = code.newLabel();
      code.iload(1).loadConstant(i).if_icmpgt(next);
      code.aload(0).instanceOf((ClassDesc) labels.get(i)).ifeq(next);
      code.loadConstant(i).ireturn().labelBinding(next);
    }
    code.loadConstant(labels.size()).ireturn();
  }
}

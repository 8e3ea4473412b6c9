package org.junit.exgen.replay;

import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** Makes a method tell {@link Recording} of its arguments, and of how it ends. */
final class CallWatching extends MethodVisitor {
  private static final String RECORDING = Recording.class.getName().replace('.', '/');
  /** By {@link Type#getSort}. */
  private static final String[] BOXES = {"Void", "Boolean", "Character", "Byte", "Short", "Integer", "Float", "Long", "Double"};

  private final Type owner;
  private final String name;
  private final String descriptor;
  private final boolean isStatic;
  private final boolean isConstructor;
  private final Label body = new Label();
  private boolean isInBody;
  /** Objects whose constructor is yet to be called. A call of one beyond these is `this(...)` or `super(...)`. */
  private int unfinished;

  CallWatching(MethodVisitor next, String owner, int access, String name, String descriptor) {
    super(Opcodes.ASM9, next);
    this.owner = Type.getObjectType(owner);
    this.name = name;
    this.descriptor = descriptor;
    isStatic = (access & Opcodes.ACC_STATIC) != 0;
    isConstructor = name.equals("<init>");
  }

  @Override
  public void visitCode() {
    super.visitCode();
    pushThis(!isStatic && !isConstructor);
    Type[] parameters = Type.getArgumentTypes(descriptor);
    mv.visitLdcInsn(parameters.length);
    mv.visitTypeInsn(Opcodes.ANEWARRAY, "java/lang/Object");
    for (int at = 0, slot = isStatic ? 0 : 1; at < parameters.length; slot += parameters[at++].getSize()) {
      mv.visitInsn(Opcodes.DUP);
      mv.visitLdcInsn(at);
      mv.visitVarInsn(parameters[at].getOpcode(Opcodes.ILOAD), slot);
      box(parameters[at]);
      mv.visitInsn(Opcodes.AASTORE);
    }
    tellWithPlace("called", "Ljava/lang/Object;[Ljava/lang/Object;");
    if (!isConstructor) {
      enterBody();
    }
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    unfinished += opcode == Opcodes.NEW ? 1 : 0;
    super.visitTypeInsn(opcode, type);
  }

  @Override
  public void visitMethodInsn(int opcode, String type, String callee, String signature, boolean isInterface) {
    super.visitMethodInsn(opcode, type, callee, signature, isInterface);
    // The JVM lets no handler cover the call of the other constructor.
    if (!isInBody && callee.equals("<init>") && unfinished-- == 0) {
      enterBody();
    }
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      Type result = Type.getReturnType(descriptor);
      if (opcode == Opcodes.RETURN) {
        pushThis(isConstructor);
      } else {
        mv.visitInsn(result.getSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP);
        box(result);
      }
      tellWithPlace("returned", "Ljava/lang/Object;");
    }
    super.visitInsn(opcode);
  }

  @Override
  public void visitMaxs(int stack, int locals) {
    Label handler = new Label();
    mv.visitLabel(handler);
    mv.visitTryCatchBlock(body, handler, handler, null);
    mv.visitFrame(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
    mv.visitInsn(Opcodes.DUP);
    tell("threw", "Ljava/lang/Throwable;");
    mv.visitInsn(Opcodes.ATHROW);
    super.visitMaxs(stack, locals);
  }

  private void enterBody() {
    tell("entered", "");
    mv.visitLabel(body);
    isInBody = true;
  }

  private void pushThis(boolean isAtHand) {
    if (isAtHand) {
      mv.visitVarInsn(Opcodes.ALOAD, 0);
    } else {
      mv.visitInsn(Opcodes.ACONST_NULL);
    }
  }

  private void box(Type type) {
    if (type.getSort() < BOXES.length) {
      String box = "java/lang/" + BOXES[type.getSort()];
      mv.visitMethodInsn(Opcodes.INVOKESTATIC, box, "valueOf", Type.getMethodDescriptor(Type.getObjectType(box), type), false);
    }
  }

  private void tellWithPlace(String event, String parameters) {
    mv.visitLdcInsn(owner);
    mv.visitLdcInsn(name + descriptor);
    tell(event, parameters + "Ljava/lang/Class;Ljava/lang/String;");
  }

  private void tell(String event, String parameters) {
    mv.visitMethodInsn(Opcodes.INVOKESTATIC, RECORDING, event, "(" + parameters + ")V", false);
  }
}

package org.junit.exgen.replay;

import java.util.HashSet;
import java.util.Set;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** Makes a method tell {@link Steps} of its start, each round of a loop, each new array and each error that it makes. */
final class StepCounting extends MethodVisitor {
  private static final String STEPS = Steps.class.getName().replace('.', '/');

  private final Set<Label> behind = new HashSet<>();
  private final boolean isLambda;
  /** The value on the stack is from a variable, as when a `finally` throws again what it has caught. */
  private boolean isLoaded;
  private boolean makesError;

  StepCounting(MethodVisitor next, String name) {
    super(Opcodes.ASM9, next);
    isLambda = name.startsWith("lambda$");
  }

  @Override
  public void visitCode() {
    super.visitCode();
    tell("take", "()V");
  }

  @Override
  public void visitLabel(Label label) {
    behind.add(label);
    super.visitLabel(label);
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    if (behind.contains(target)) {
      tell("take", "()V");
    }
    super.visitJumpInsn(opcode, target);
  }

  @Override
  public void visitIntInsn(int opcode, int operand) {
    if (opcode == Opcodes.NEWARRAY) {
      show("allocate", "(I)V");
    }
    super.visitIntInsn(opcode, operand);
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    if (opcode == Opcodes.ANEWARRAY) {
      show("allocate", "(I)V");
    }
    makesError |= opcode == Opcodes.NEW && type.endsWith("Exception");
    super.visitTypeInsn(opcode, type);
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    isLoaded = opcode == Opcodes.ALOAD;
    super.visitVarInsn(opcode, variable);
  }

  @Override
  public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
    isLoaded = false;
    boolean exits = owner.equals("java/lang/System") && name.equals("exit");
    super.visitMethodInsn(opcode, exits ? STEPS : owner, name, descriptor, isInterface);
  }

  @Override
  public void visitInsn(int opcode) {
    // The second is how `orElseThrow(() -> new ...)` throws.
    if (opcode == Opcodes.ATHROW && !isLoaded || opcode == Opcodes.ARETURN && isLambda && makesError) {
      show("raise", "(Ljava/lang/Object;)V");
    }
    super.visitInsn(opcode);
  }

  /** Passes the value on top of the stack, and leaves it there. */
  private void show(String name, String descriptor) {
    super.visitInsn(Opcodes.DUP);
    tell(name, descriptor);
  }

  private void tell(String name, String descriptor) {
    super.visitMethodInsn(Opcodes.INVOKESTATIC, STEPS, name, descriptor, false);
  }
}

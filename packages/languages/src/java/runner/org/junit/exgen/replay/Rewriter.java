package org.junit.exgen.replay;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.function.BiFunction;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** Rewrites class files, to record calls or else to count steps. There it sees what no source shows, such as a record's methods. */
public final class Rewriter implements BiFunction<byte[], Boolean, byte[]> {
  private static BiFunction<byte[], Boolean, byte[]> loaded;

  /** It has a loader of its own, since the exercise may have another version of the jar with ASM, or none. */
  @SuppressWarnings("unchecked")
  static BiFunction<byte[], Boolean, byte[]> load(String asmJar) throws IOException, ReflectiveOperationException {
    if (loaded == null) {
      URL[] path = {Rewriter.class.getProtectionDomain().getCodeSource().getLocation(), Path.of(asmJar).toUri().toURL()};
      Class<?> type = new URLClassLoader(path, ClassLoader.getPlatformClassLoader()).loadClass(Rewriter.class.getName());
      loaded = (BiFunction<byte[], Boolean, byte[]>) type.getConstructor().newInstance();
    }
    return loaded;
  }

  @Override
  public byte[] apply(byte[] classFile, Boolean records) {
    return Methods.rewrite(classFile, records);
  }

  private static final class Methods extends ClassVisitor {
    private final String owner;
    private final boolean records;

    private Methods(ClassWriter writer, String owner, boolean records) {
      super(Opcodes.ASM9, writer);
      this.owner = owner;
      this.records = records;
    }

    static byte[] rewrite(byte[] classFile, boolean records) {
      ClassReader reader = new ClassReader(classFile);
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      reader.accept(new Methods(writer, reader.getClassName(), records), 0);
      return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] exceptions) {
      MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
      return records ? new CallWatching(next, owner, access, name, descriptor) : new StepCounting(next, name);
    }
  }
}

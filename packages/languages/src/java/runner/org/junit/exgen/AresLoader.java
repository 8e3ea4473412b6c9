package org.junit.exgen;

import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSource;
import java.security.PermissionCollection;
import java.security.Permissions;

/**
 * Gives a variant an Ares of its own, which finds the student's classes through its loader and keeps its state in
 * static fields. Classes come from the build tool's folders, where Ares guards them.
 */
@SuppressWarnings("removal")
final class AresLoader extends URLClassLoader {
  AresLoader(URL[] roots) {
    super(roots, ClassLoader.getSystemClassLoader());
  }

  static boolean owns(String name) {
    return name.startsWith("de.tum.in.test.");
  }

  /** Ares leaves its security manager in place after the last test. False if it cannot be taken away. */
  static boolean dismiss() {
    SecurityManager manager = System.getSecurityManager();
    try {
      if (manager != null) {
        Field mayGo = manager.getClass().getDeclaredField("isPartlyDisabled");
        mayGo.setAccessible(true);
        mayGo.setBoolean(manager, true);
        System.setSecurityManager(null);
      }
      return true;
    } catch (ReflectiveOperationException | RuntimeException otherVersion) {
      return false;
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!owns(name)) {
      return super.loadClass(name, resolve);
    }
    // The system's loader asks this, and Ares relies on it to keep students from its insides.
    SecurityManager manager = System.getSecurityManager();
    if (manager != null) {
      manager.checkPackageAccess(name.substring(0, name.lastIndexOf('.')));
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }

  /** Ares reads no permissions, and working them out would ask it for a folder that the system's loader does not. */
  @Override
  protected PermissionCollection getPermissions(CodeSource source) {
    return new Permissions();
  }
}

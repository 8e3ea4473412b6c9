package org.junit.exgen;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads which classes a class file refers to, from its constant pool (JVM specification, section 4.4). */
final class References {
  static List<String> of(byte[] classFile) throws IOException {
    var in = new DataInputStream(new ByteArrayInputStream(classFile));
    in.skipNBytes(8);
    String[] texts = new String[in.readUnsignedShort()];
    List<Integer> classes = new ArrayList<>();
    for (int index = 1; index < texts.length; index++) {
      switch (in.readUnsignedByte()) {
        case 1 -> texts[index] = in.readUTF();
        case 7 -> classes.add(in.readUnsignedShort());
        case 8, 16, 19, 20 -> in.skipNBytes(2);
        case 15 -> in.skipNBytes(3);
        case 5, 6 -> {
          // A long or a double takes two places.
          in.skipNBytes(8);
          index++;
        }
        default -> in.skipNBytes(4);
      }
    }
    return classes.stream().map(index -> texts[index].replace('/', '.')).filter(name -> !name.startsWith("[")).toList();
  }
}

package shop;

public final class Postage {
  public static int cents(int grams) {
    throw new UnsupportedOperationException();
  }
}

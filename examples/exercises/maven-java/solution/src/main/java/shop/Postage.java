package shop;

public final class Postage {
  public static int cents(int grams) {
    return grams <= 20 ? 95 : 180;
  }
}

package shop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PostageTest {
  @Test
  void twentyGramsAreStillLight() {
    assertThat(Postage.cents(20)).isEqualTo(95);
  }

  @Test
  void moreIsHeavy() {
    assertThat(Postage.cents(21)).isEqualTo(180);
  }
}

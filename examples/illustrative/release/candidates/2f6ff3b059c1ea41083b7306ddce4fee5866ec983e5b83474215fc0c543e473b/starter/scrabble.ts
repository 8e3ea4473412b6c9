export function score(word: string): number {
  let total = 0;
  for (const letter of word.toUpperCase()) {
    switch (letter) {
      case "A": total += 1; break;
      case "B": total += 3; break;
      case "C": total += 3; break;
      case "D": total += 2; break;
      case "E": total += 1; break;
      case "F": total += 4; break;
      case "G": total += 2; break;
      case "H": total += 4; break;
      case "I": total += 1; break;
      case "J": total += 8; break;
      case "K": total += 5; break;
      case "L": total += 1; break;
      case "M": total += 3; break;
      case "N": total += 1; break;
      case "O": total += 1; break;
      case "P": total += 3; break;
      case "Q": total += 10; break;
      case "R": total += 1; break;
      case "S": total += 1; break;
      case "T": total += 1; break;
      case "U": total += 1; break;
      case "V": total += 4; break;
      case "W": total += 4; break;
      case "X": total += 8; break;
      case "Y": total += 4; break;
      case "Z": total += 10; break;
    }
  }
  return total;
}

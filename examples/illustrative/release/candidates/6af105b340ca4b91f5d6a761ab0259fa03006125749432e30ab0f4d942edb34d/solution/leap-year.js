export function isLeapYear(year) {
  if (year % 4000 === 0) return true;
  if (year % 100 === 0) return false;
  return year % 4 === 0;
}

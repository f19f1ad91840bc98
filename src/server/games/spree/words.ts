export function turnsInWords(count: number): string {
  return count === 1 ? "1 turn" : `${count} turns`;
}

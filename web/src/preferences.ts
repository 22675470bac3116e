// Choices that outlive a visit. Some browsers refuse storage to a local file, and then they last for the visit.

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`puyochain-${key}`);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`puyochain-${key}`, value);
  } catch {}
}

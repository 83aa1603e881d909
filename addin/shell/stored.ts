const meanwhile = new Map<string, string | null>();

// A browser that blocks third-party cookies may deny a framed page its storage. Then values last as long as the page.

export function stored(key: string): string | null {
  try {
    return meanwhile.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function store(key: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    meanwhile.delete(key);
  } catch {
    meanwhile.set(key, value);
  }
}

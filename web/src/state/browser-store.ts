/** The browser's storage. What it refuses, being full or forbidden, is kept until the page closes. */

const PREFIX = "solveur:";

class Store {
  private readonly refused = new Map<string, string>();

  constructor(private readonly area: "localStorage" | "sessionStorage") {}

  get(key: string): string | undefined {
    return (
      this.refused.get(key) ?? this.attempt((storage) => storage.getItem(PREFIX + key)) ?? undefined
    );
  }

  /** Returns whether the browser kept the value. */
  set(key: string, value: string): boolean {
    this.refused.set(key, value);
    this.attempt((storage) => {
      storage.setItem(PREFIX + key, value);
      this.refused.delete(key);
    });
    return !this.refused.has(key);
  }

  remove(key: string): void {
    this.refused.delete(key);
    this.attempt((storage) => storage.removeItem(PREFIX + key));
  }

  /** The rest of each key that begins with `start`. */
  keysAfter(start: string): string[] {
    const kept = (this.attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
    const keys = new Set([...kept.map((key) => key.slice(PREFIX.length)), ...this.refused.keys()]);
    return [...keys].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
  }

  private attempt<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return use(window[this.area]);
    } catch {
      return undefined;
    }
  }
}

export const sharedStore = new Store("localStorage");
export const tabStore = new Store("sessionStorage");

import { useLayoutEffect, useRef } from "preact/hooks";

export function Failure({ text }: { text: string }) {
  return (
    <p class="failure" role="alert">
      {text}
    </p>
  );
}

/** Returns a ref. Its element is scrolled into view each time that `result` changes. */
export function useRevealed(result: unknown) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (result) element.current?.scrollIntoView({ block: "nearest" });
  }, [result]);
  return element;
}

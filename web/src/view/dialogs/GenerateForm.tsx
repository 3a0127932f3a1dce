import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { run } from "../../engine/client";
import { KINDS, type Kind, MAX_CELLS, type Recipe } from "../../engine/protocol";
import { grid, newGame, pyramid, type Shape } from "../../model/position";
import { openGame } from "../../state/history";
import { words } from "../../text";
import { Checkbox, NumberField, Select, TextField } from "../fields";
import { DialogForm } from "./Dialog";
import { parseRules, RulesFields, type TypedRules } from "./RulesDialog";

const SHAPES: readonly Shape[] = ["grid", "pyramid"];

/** The form is kept while the page is open, so that the next puzzle can be like the last. */
const form = signal({
  shape: "grid" as Shape,
  rows: 5,
  cols: 5,
  values: 8,
  frameColours: 0,
  clues: 0,
  kind: "solvable" as Kind,
  halves: false,
  rules: { rim: "0", turns: true } as TypedRules,
});

/** Changes the shape or the matching, and gives the rim the rule that is usual for the result. */
function changeFamily(changes: { shape?: Shape; halves?: boolean }): void {
  const next = { ...form.value, ...changes };
  const rim = next.shape === "grid" && !next.halves ? "0" : null;
  form.value = { ...next, rules: { ...next.rules, rim } };
}

function recipe(seed: string): Recipe {
  const { shape, rows, cols, halves, rules, ...rest } = form.value;
  const bare = { ...(shape === "grid" ? grid(rows, cols) : pyramid(rows)), halves };
  const board = { ...bare, ...parseRules(bare, rules) };
  return { ...rest, seed, board, ...(shape === "pyramid" && { frameColours: 0, clues: 0 }) };
}

export function GenerateForm() {
  const w = words.value;
  const seed = useSignal(String(Math.floor(Math.random() * 1e6)));
  const work = useSignal<AbortController | null>(null);
  useEffect(() => () => work.value?.abort(), [work]);

  const generate = async () => {
    work.value?.abort();
    const control = new AbortController();
    const request = recipe(seed.value);
    work.value = control;
    try {
      openGame(newGame(w.seedName(seed.value), await run("generate", request, control.signal)));
    } finally {
      if (work.value === control) work.value = null;
    }
  };
  const bind = <K extends keyof typeof form.value>(key: K) => ({
    value: form.value[key],
    onChange: (value: (typeof form.value)[K]) => (form.value = { ...form.value, [key]: value }),
  });
  const isGrid = form.value.shape === "grid";
  return (
    <DialogForm action={work.value ? w.generating : w.generate} onSubmit={generate}>
      <div class="fields">
        <Select
          label={w.shape}
          choices={SHAPES}
          names={w.shapes}
          value={form.value.shape}
          onChange={(shape) => changeFamily({ shape })}
        />
        <NumberField label={w.rows} min={1} max={256} {...bind("rows")} />
        {isGrid && <NumberField label={w.cols} min={1} max={256} {...bind("cols")} />}
        <NumberField
          label={form.value.halves ? w.pictures : w.colours}
          min={1}
          max={1000}
          {...bind("values")}
        />
        <Select label={w.kind} choices={KINDS} names={w.kinds} {...bind("kind")} />
        {isGrid && (
          <NumberField label={w.frameColours} min={0} max={1000} {...bind("frameColours")} />
        )}
        {isGrid && <NumberField label={w.clues} min={0} max={MAX_CELLS} {...bind("clues")} />}
        <TextField
          label={w.seed}
          required
          pattern="\d{1,20}"
          value={seed.value}
          onChange={(text) => (seed.value = text)}
        />
      </div>
      <Checkbox
        label={w.useHalves}
        value={form.value.halves}
        onChange={(halves) => changeFamily({ halves })}
      />
      <RulesFields shape={form.value.shape} {...bind("rules")} />
    </DialogForm>
  );
}

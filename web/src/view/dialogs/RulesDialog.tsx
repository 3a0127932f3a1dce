import { useSignal } from "@preact/signals";
import { colourOf, valueLabelled } from "../../engine/colours";
import type { Board, Rules, Shape } from "../../model/position";
import { board } from "../../state/history";
import { changeRules } from "../../state/play";
import { words } from "../../text";
import { goalOf, labelRule } from "../../text/describe";
import { Checkbox, TextField } from "../fields";
import { Dialog, DialogForm } from "./Dialog";

/** The rules as the player types them. `rim` is the label of a colour, or null for a free rim. */
export interface TypedRules {
  readonly rim: string | null;
  readonly turns: boolean;
}

/** Throws if the board has no colour with the label of the rim. */
export function parseRules(board: Board, typed: TypedRules): Rules {
  const rim = typed.rim === null ? null : valueLabelled(board, typed.rim);
  if (rim === undefined) throw new Error(labelRule(board));
  return { rim, turns: typed.turns || board.shape === "pyramid", halves: board.halves };
}

export function RulesDialog() {
  const [w, { rim, turns, shape }] = [words.value, board.value];
  const typed = useSignal<TypedRules>({
    rim: rim === null ? null : colourOf(board.value, rim).label,
    turns,
  });
  return (
    <Dialog title={w.rules}>
      <p>{goalOf(board.value)}</p>
      <DialogForm
        action={w.apply}
        onSubmit={() => changeRules(parseRules(board.value, typed.value))}
      >
        <RulesFields shape={shape} value={typed.value} onChange={(next) => (typed.value = next)} />
      </DialogForm>
    </Dialog>
  );
}

interface FieldsProps {
  readonly shape: Shape;
  readonly value: TypedRules;
  readonly onChange: (rules: TypedRules) => void;
}

export function RulesFields({ shape, value, onChange }: FieldsProps) {
  const w = words.value;
  return (
    <div class="rules">
      <div>
        {shape === "grid" && (
          <Checkbox
            label={w.piecesTurn}
            value={value.turns}
            onChange={(turns) => onChange({ ...value, turns })}
          />
        )}
        <Checkbox
          label={w.rimIsFree}
          value={value.rim === null}
          onChange={(isFree) => onChange({ ...value, rim: isFree ? null : "0" })}
        />
      </div>
      {value.rim !== null && (
        <TextField
          label={w.rimColour}
          required
          value={value.rim}
          onChange={(rim) => onChange({ ...value, rim })}
        />
      )}
    </div>
  );
}

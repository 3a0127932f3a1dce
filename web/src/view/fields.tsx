/** Labelled form controls. */

interface Field<T> {
  readonly label: string;
  readonly value: T;
  readonly onChange: (value: T) => void;
}

export function Checkbox({ label, value, onChange }: Field<boolean>) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface TextProps extends Field<string> {
  readonly pattern?: string;
  readonly placeholder?: string;
  readonly required?: boolean;
  readonly maxLength?: number;
}

export function TextField({ label, value, onChange, ...limits }: TextProps) {
  return (
    <label class="field">
      {label}
      <input
        type="text"
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
        {...limits}
      />
    </label>
  );
}

/** The field keeps what is typed. Its form refuses to be sent until that is a number in range. */
export function NumberField({
  label,
  value,
  onChange,
  min,
  max,
}: Field<number> & { min: number; max: number }) {
  return (
    <label class="field">
      {label}
      <input
        type="number"
        required
        min={min}
        max={max}
        defaultValue={value}
        onInput={({ currentTarget }) =>
          currentTarget.validity.valid && onChange(currentTarget.valueAsNumber)
        }
      />
    </label>
  );
}

interface SelectProps<T extends string> extends Field<T> {
  readonly choices: readonly T[];
  readonly names: Record<T, string>;
}

export function Select<T extends string>({
  label,
  value,
  onChange,
  choices,
  names,
}: SelectProps<T>) {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {choices.map((choice) => (
          <option key={choice} value={choice}>
            {names[choice]}
          </option>
        ))}
      </select>
    </label>
  );
}

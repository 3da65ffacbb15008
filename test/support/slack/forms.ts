import type { FormField } from '../simulator.js';

/** Slack's limits on the inputs of a modal. */
export function inputProblems(view: any): string[] {
  const problems: string[] = [];
  const check = (holds: unknown, problem: string) => void (holds || problems.push(problem));
  const within = (text: string | undefined, max: number) => text === undefined || (text !== '' && text.length <= max);
  check((view.private_metadata ?? '').length <= 3000, 'private_metadata is too long');
  check(new Set(view.blocks.map((block: any) => block.block_id)).size === view.blocks.length, 'a block_id repeats');
  for (const { block_id: name, hint, element } of view.blocks) {
    const { options = [], initial_option: chosen } = element;
    check(within(hint?.text, 2000) && within(element.placeholder?.text, 150), `bad hint or placeholder of ${name}`);
    check(within(element.initial_value, 3000), `bad initial_value of ${name}`);
    check(options.length <= 100, `${name} has too many options`);
    for (const { text, value } of options) check(within(text.text, 75) && within(value, 150), `bad option of ${name}`);
    check(!chosen || JSON.stringify(options).includes(JSON.stringify(chosen)), `${name} lacks its initial_option`);
  }
  return problems;
}

export function readFields(view: any): FormField[] {
  return view.blocks.map(({ block_id: name, label, hint, element }: any) => ({
    ...{ name, label: label.text, hint: hint?.text, placeholder: element.placeholder?.text },
    value: element.initial_value ?? element.initial_option?.text.text ?? '',
    choices: element.options?.map(({ text }: any) => text.text),
  }));
}

/** The `state.values` of a view whose fields hold these values. */
export function stateOf(view: any, fields: FormField[]) {
  const entries = view.blocks.map(({ block_id, element: { type, action_id, options } }: any, index: number) => {
    const { value } = fields[index]!;
    const entered = options
      ? { selected_option: options.find(({ text }: any) => text.text === value) }
      : { value: value || null };
    return [block_id, { [action_id]: { type, ...entered } }];
  });
  return Object.fromEntries(entries);
}

import type { FormField } from '../simulator.js';

const [SELECT, TEXT_INPUT, LABEL] = [3, 4, 18];

/** Discord's limits on a modal. */
export function modalFaults({ custom_id, title, components }: any) {
  const faults: string[] = [];
  const length = (what: string, value: { length: number } | undefined, max: number, isRequired = true) => {
    if (value === undefined ? isRequired : value.length < 1 || value.length > max) faults.push(`bad length of ${what}`);
  };
  length('custom_id', custom_id, 100);
  length('title', title, 45);
  length('components', components, 5);
  for (const { type, label, description, component } of components) {
    if (type !== LABEL || ![SELECT, TEXT_INPUT].includes(component.type)) faults.push('not an input in a label');
    length('label', label, 45);
    length('description', description, 100, false);
    length('custom_id', component.custom_id, 100);
    length('value', component.value, 4000, false);
    length('placeholder', component.placeholder, 100, false);
    length('options', component.options, 25, component.type === SELECT);
    for (const option of component.options ?? []) for (const key of ['label', 'value']) length(key, option[key], 100);
  }
  return faults;
}

export function readFields(modal: any): FormField[] {
  return modal.components.map(({ label, description: hint, component }: any) => ({
    ...{ name: component.custom_id, label, hint, placeholder: component.placeholder },
    value: component.value ?? component.options?.find((option: any) => option.default)?.label ?? '',
    choices: component.options?.map((option: any) => option.label),
  }));
}

/** The data of the interaction that submits these values. */
export function submissionOf(modal: any, fields: FormField[]) {
  const components = modal.components.map(({ component: { type, custom_id, options } }: any, index: number) => {
    const { value } = fields[index]!;
    const entered = options ? { values: [options.find(({ label }: any) => label === value).value] } : { value };
    return { type: LABEL, id: 2 * index + 1, component: { type, id: 2 * index + 2, custom_id, ...entered } };
  });
  return { custom_id: modal.custom_id, components };
}

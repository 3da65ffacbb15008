import { invalid, parseChoice, parseSwitch, valid, type OptionEntry } from '../../core/option-entry.js';
import { oneLine } from '../../core/text.js';

const MAX_TAGS = 5;

const tags: OptionEntry<string[], 'tags'> = {
  name: 'tags',
  isLocal: true,
  async parse(typed, context) {
    const names = typed
      .split(/[,，、]/u)
      .map(oneLine)
      .filter(Boolean);
    if (names.length > MAX_TAGS) return invalid({ code: 'too-many-tags', limit: MAX_TAGS });
    const traits = await context.traits();
    if (!traits) return valid(names);
    if (!traits.forum) return invalid({ code: 'not-forum' });
    const chosen = new Set<string>();
    for (const name of names) {
      const tag = parseChoice(name, traits.forum.tags);
      if (tag.kind === 'invalid') return tag;
      chosen.add(tag.value);
    }
    return valid([...chosen]);
  },
  print: (names) => names.join(', '),
  whyRequired: async (context) => ((await context.traits())?.forum?.tagRequired ? { code: 'tag-required' } : undefined),
};

const publish: OptionEntry<boolean, 'publish'> = {
  name: 'publish',
  choices: ['yes', 'no'],
  isLocal: true,
  async parse(typed, context) {
    const parsed = parseSwitch(typed);
    if (parsed.kind === 'invalid' || !parsed.value) return parsed;
    const traits = await context.traits();
    return !traits || traits.announcement ? parsed : invalid({ code: 'not-announcement' });
  },
  print: (isOn) => (isOn ? 'yes' : undefined),
};

const thread: OptionEntry<boolean, 'thread'> = {
  name: 'thread',
  choices: ['yes', 'no'],
  isLocal: true,
  async parse(typed, context) {
    const parsed = parseSwitch(typed);
    if (parsed.kind === 'invalid' || !parsed.value) return parsed;
    const traits = await context.traits();
    return !traits || traits.threads ? parsed : invalid({ code: 'no-threads' });
  },
  print: (isOn) => (isOn ? 'yes' : undefined),
};

export const options = { tags, publish, thread };

/** Discord's limits on what a request holds. Each function lists the ones that are broken. */

function checker() {
  const faults: string[] = [];
  const check = (holds: unknown, fault: string) => void (holds || faults.push(fault));
  const text = (name: string, value: unknown, max: number, isRequired = false) => {
    if (value === undefined && !isRequired) return 0;
    const { length } = String(value ?? '');
    check(typeof value === 'string' && value.isWellFormed(), `${name} is no well-formed text`);
    check(length <= max, `${name} has ${length} characters, more than ${max}`);
    check(!isRequired || String(value ?? '').trim(), `${name} is blank`);
    return length;
  };
  return { faults, check, text };
}

function isAcceptedUrl(url: string) {
  if (url.length > 2048 || !/^https?:\/\/\S+$/.test(url) || !URL.canParse(url)) return false;
  const { hostname } = new URL(url);
  return hostname.includes('.') && !hostname.includes('_');
}

export function messageFaults(body: any, hasFile = false) {
  const { faults, check, text } = checker();
  const { embeds = [], components = [], allowed_mentions: allowed = {} } = body;
  text('content', body.content, 2000);
  text('nonce', body.nonce, 25);
  check(body.content?.trim() || embeds.length || components.length || hasFile, 'the message is empty');
  check(embeds.length <= 10, 'more than 10 embeds');
  let total = 0;
  for (const embed of embeds) {
    total += text('title', embed.title, 256, 'title' in embed);
    total += text('description', embed.description, 4096, 'description' in embed);
    total += text('author', embed.author?.name, 256, 'author' in embed);
    total += text('footer', embed.footer?.text, 2048, 'footer' in embed);
    check(embed.title || embed.description || embed.image || embed.author, 'an embed is empty');
    check(!embed.timestamp || /^\d{4}-\d\d-\d\dT/.test(embed.timestamp), 'bad timestamp');
    for (const url of [embed.url, embed.author?.url, embed.author?.icon_url, embed.image?.url, embed.thumbnail?.url]) {
      check(url === undefined || isAcceptedUrl(url), `bad URL ${url?.slice(0, 80)}`);
    }
  }
  check(total <= 6000, `the embeds have ${total} characters, more than 6000`);
  for (const kind of ['roles', 'users']) {
    const ids = allowed[kind] ?? [];
    check(ids.length <= 100 && new Set(ids).size === ids.length, `bad list of ${kind}`);
    check(!ids.length || !allowed.parse?.includes(kind), `${kind} are both parsed and listed`);
  }
  check(components.length <= 5, 'more than 5 rows of buttons');
  for (const row of components) check(row.components.length >= 1 && row.components.length <= 5, 'bad row of buttons');
  const buttons = components.flatMap((row: any) => row.components);
  for (const button of buttons) {
    text('label', button.label, 80, true);
    text('custom_id', button.custom_id, 100, true);
  }
  check(new Set(buttons.map((button: any) => button.custom_id)).size === buttons.length, 'a custom_id repeats');
  return faults;
}

export function threadFaults(body: any) {
  const { faults, check, text } = checker();
  text('name', body.name, 100, true);
  check((body.applied_tags ?? []).length <= 5, 'more than 5 tags');
  return faults;
}

export function forumPostFaults(body: any) {
  return [...threadFaults(body), ...messageFaults(body.message ?? {})];
}

export function choiceFaults(choices: any[]) {
  const { faults, check, text } = checker();
  check(choices.length <= 25, 'more than 25 choices');
  for (const choice of choices)
    for (const field of ['name', 'value']) text(`choice ${field}`, choice[field], 100, true);
  return faults;
}

export function commandFaults(commands: any[]) {
  const { faults, check, text } = checker();
  const measure = (entry: any): number => {
    const { name, options = [], choices = [] } = entry;
    check(/^[-_'\p{Ll}\p{Lo}\p{N}]{1,32}$/u.test(name), `bad name ${name}`);
    const descriptions = [entry.description, ...Object.values(entry.description_localizations ?? {})];
    const longest = Math.max(...descriptions.map((each) => text(`description of ${name}`, each, 100, true)));
    check(options.length <= 25, `${name} has more than 25 options`);
    check(new Set(options.map((option: any) => option.name)).size === options.length, `an option of ${name} repeats`);
    check(
      options.every((option: any, index: number) => !option.required || index === 0 || options[index - 1].required),
      `a required option of ${name} follows an optional one`,
    );
    check(!(entry.autocomplete && choices.length), `${name} has both choices and autocomplete`);
    faults.push(...choiceFaults(choices));
    const lengths = [
      ...options.map(measure),
      ...choices.map((choice: any) => choice.name.length + choice.value.length),
    ];
    return lengths.reduce((sum, length) => sum + length, name.length + longest);
  };
  check(commands.length <= 100, 'more than 100 commands');
  for (const command of commands) check(measure(command) <= 8000, `${command.name} has more than 8000 characters`);
  return faults;
}

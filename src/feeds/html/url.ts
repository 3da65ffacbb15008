/** `reference` as an absolute http(s) address without credentials, or undefined if it cannot be one. */
export function webUrl(reference: string | undefined, base?: string): string | undefined {
  const trimmed = reference?.trim();
  if (!trimmed) return undefined;
  const url = URL.parse(trimmed.startsWith('www.') ? `https://${trimmed}` : trimmed, base);
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') return undefined;
  if (url.username || url.password) url.username = url.password = '';
  return url.href;
}

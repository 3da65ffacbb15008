export const CONFINED: symbol;
export function confine(dns: object, Socket: object): void;

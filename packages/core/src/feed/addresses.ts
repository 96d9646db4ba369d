interface Addresses {
  card(pass: string): string;
  join(token: string): string;
}

/** Where the links in emails lead. */
export function addresses(publicUrl: string): Addresses {
  return { card: (pass) => `${publicUrl}/card/${pass}`, join: (token) => `${publicUrl}/join/${token}` };
}

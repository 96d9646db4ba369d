/** How often a function is handed a message that it fails on, before the message becomes a dead letter. */
export const MAX_RECEIVES = 5;

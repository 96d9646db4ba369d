/** New journal entries only: the processor's own writes must not wake it again. */
export const NEW_COMMITS = { eventName: ['INSERT'], dynamodb: { Keys: { sk: { S: [{ prefix: 'LOG#' }] } } } };

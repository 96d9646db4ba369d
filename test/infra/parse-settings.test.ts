import { expect, test } from 'vitest';
import { parseSettings } from '../../infra/parse-settings.ts';

test('an empty setting is not set, and other variables are ignored', () => {
  expect(parseSettings({ THROUGHLINE_DOMAIN: '', THROUGHLINE_SIGN_UP: '', HOME: '/' })).toEqual({
    THROUGHLINE_SIGN_UP: false,
  });
});

test('letter case does not matter in a domain or a switch', () => {
  expect(parseSettings({ THROUGHLINE_DOMAIN: 'Plan.Example.com', THROUGHLINE_SIGN_UP: 'FALSE' })).toEqual({
    THROUGHLINE_DOMAIN: 'plan.example.com',
    THROUGHLINE_SIGN_UP: false,
  });
});

test.each([
  ['THROUGHLINE_DOMAIN', 'https://example.com', 'must be a host name'],
  ['THROUGHLINE_CERTIFICATE_ARN', 'own', 'must be the ARN'],
  ['THROUGHLINE_CERTIFICATE_ARN', 'arn:aws:acm:us-east-1:123456789012:certificate/own', 'needs THROUGHLINE_DOMAIN'],
  ['THROUGHLINE_MAIL_FROM', '*@example.com', 'must be an email address'],
  ['THROUGHLINE_SIGN_UP', 'maybe', 'must be true or false'],
  ['THROUGHLINE_SIGN_UP', 'true', 'needs THROUGHLINE_MAIL_FROM'],
  ['THROUGHLINE_REQUESTS_PER_MINUTE', '0', 'must be a whole number'],
  ['THROUGHLINE_REQUESTS_PER_MINUTE', '6,000', 'must be a whole number'],
  ['THROUGHLINE_ALARM_EMAIL', 'on-call', 'must be an email address'],
  ['THROUGHLINE_RESTORED_TABLE', 'table/restored', 'must be the name of a table'],
])('%s=%s is refused: it %s', (name, value, reason) => {
  expect(() => parseSettings({ [name]: value })).toThrow(`${name} ${reason}`);
});

import { expect, test } from 'vitest';
import { evaluate } from './evaluate.ts';
import { only, partsOf } from './parts.ts';

const CERTIFICATE = 'arn:aws:acm:us-east-1:123456789012:certificate/own';

const stack = await evaluate('production', {
  settings: {
    THROUGHLINE_DOMAIN: 'throughline.example.com',
    THROUGHLINE_CERTIFICATE_ARN: CERTIFICATE,
    THROUGHLINE_RESTORED_TABLE: 'restored',
  },
});
const { lambda, role, trigger } = partsOf(stack);
const table = (name) => only(stack.all('table:Table').filter(({ id }) => id === name));

test("with a certificate of one's own, DNS is left alone and its target is printed", () => {
  const { certificateArn, targetDomainName } = only(stack.all('domainName:DomainName')).domainNameConfiguration;
  expect(certificateArn).toBe(CERTIFICATE);
  expect([...stack.all('certificate:Certificate'), ...stack.all('record:Record')]).toEqual([]);
  expect(stack.outputs).toMatchObject({ url: 'https://throughline.example.com', domainTarget: targetDomainName });
});

test.each(['api', 'stream', 'resume', 'notify', 'sweep'])(
  '%s uses the restored table, and cannot reach the original',
  (name) => {
    expect(lambda(name).environment.variables.THROUGHLINE_TABLE).toBe('restored');
    const reachable = role(lambda(name).role)
      .inlinePolicies.flatMap(({ policy }) => JSON.parse(policy))
      .flatMap(({ resources }) => resources);
    expect(reachable).toContain(table('restored').arn);
    expect(reachable).not.toContain(table('TableTable').arn);
  },
);

test("the processor reads the restored table's stream, and the original is kept", () => {
  expect(trigger('stream').eventSourceArn).toBe(table('restored').streamArn);
  expect(table('TableTable').deletionProtectionEnabled).toBe(true);
});

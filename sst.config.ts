/// <reference path="./.sst/platform/config.d.ts" />

export default $config({
  app({ stage }) {
    const isProduction = stage === 'production';
    return {
      name: 'throughline',
      home: 'aws',
      removal: isProduction ? 'retain' : 'remove',
      protect: isProduction,
    };
  },
  async run() {
    // SST defines its globals just before it calls run, so these cannot be top-level imports.
    const { gateway, domainTarget } = await import('./infra/gateway.ts');
    await import('./infra/api.ts');
    await import('./infra/stream.ts');
    await import('./infra/consumers.ts');
    await import('./infra/schedule.ts');
    const { alarmTopic } = await import('./infra/alarms.ts');
    return { url: gateway.url, alarmTopic: alarmTopic.arn, ...(domainTarget && { domainTarget }) };
  },
});

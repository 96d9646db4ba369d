import { settings } from './settings.ts';

const { THROUGHLINE_DOMAIN: name, THROUGHLINE_CERTIFICATE_ARN: cert } = settings;

/** SST's own format has the path, which can hold the token of an emailed link. */
const ACCESS_LOG_FORMAT = JSON.stringify({
  time: '$context.requestTime',
  gatewayRequestId: '$context.requestId',
  lambdaRequestId: '$context.integration.requestId',
  method: '$context.httpMethod',
  status: '$context.status',
  ms: '$context.responseLatency',
  ip: '$context.identity.sourceIp',
});

export const gateway = new sst.aws.ApiGatewayV2('Api', {
  // SST's default lets every web origin in, and would answer preflights before the API sees them.
  cors: false,
  domain: cert ? { name, cert, dns: false } : name,
  transform: {
    stage(stage) {
      if (!stage.accessLogSettings) return;
      stage.accessLogSettings = $output(stage.accessLogSettings).apply((log) => ({
        ...log,
        format: ACCESS_LOG_FORMAT,
      }));
    },
  },
});

/** What the domain's DNS record must point at. */
export const domainTarget = name && gateway.nodes.domainName.domainNameConfiguration.targetDomainName;

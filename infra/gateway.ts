// SST's default lets every web origin in, and would answer preflights before the API sees them.
export const gateway = new sst.aws.ApiGatewayV2('Api', { cors: false });

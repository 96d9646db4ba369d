import { settings } from './settings.ts';

function sendAs(sender: string): sst.aws.FunctionPermissionArgs {
  const { partition } = aws.getPartitionOutput();
  const { region } = aws.getRegionOutput();
  const { accountId } = aws.getCallerIdentityOutput();
  return {
    // IAM counts SendEmail with raw content as SendRawEmail.
    actions: ['ses:SendEmail', 'ses:SendRawEmail'],
    // SES also checks the identity's default configuration set and, in its sandbox, each recipient's identity.
    // So it is the condition that holds the function to one sender.
    resources: ['identity', 'configuration-set'].map(
      (kind) => $interpolate`arn:${partition}:ses:${region}:${accountId}:${kind}/*`,
    ),
    conditions: [{ test: 'StringEquals', variable: 'ses:FromAddress', values: [sender] }],
  };
}

export const mailPermissions = settings.THROUGHLINE_MAIL_FROM ? [sendAs(settings.THROUGHLINE_MAIL_FROM)] : [];

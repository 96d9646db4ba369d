import { SESv2Client, SendEmailCommand } from '@aws-sdk/client-sesv2';
import type { SendMail } from '@throughline/pipeline';
import { createTransport } from 'nodemailer';

export function sesMail(from: string): SendMail {
  const transport = createTransport({ SES: { sesClient: new SESv2Client(), SendEmailCommand } });
  return ({ to, subject, text }) => transport.sendMail({ from, to: { name: '', address: to }, subject, text });
}

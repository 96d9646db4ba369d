import { deadLetters } from './queues.ts';
import { metricsNamespace, settings } from './settings.ts';
import { streamProcessor } from './stream.ts';

export const alarmTopic = new sst.aws.SnsTopic('Alarms');

if (settings.THROUGHLINE_ALARM_EMAIL) {
  new aws.sns.TopicSubscription('AlarmEmail', {
    topic: alarmTopic.arn,
    protocol: 'email',
    endpoint: settings.THROUGHLINE_ALARM_EMAIL,
  });
}

const whenAbove = {
  comparisonOperator: 'GreaterThanThreshold',
  statistic: 'Maximum',
  period: 60,
  // An idle queue or function reports nothing.
  treatMissingData: 'notBreaching',
  alarmActions: [alarmTopic.arn],
  okActions: [alarmTopic.arn],
};

for (const [source, queue] of Object.entries(deadLetters)) {
  new aws.cloudwatch.MetricAlarm(`${source}DeadLettersAlarm`, {
    ...whenAbove,
    alarmDescription: `The ${source.toLowerCase()} function gave up on a message. Its log has the cause.`,
    namespace: 'AWS/SQS',
    metricName: 'ApproximateNumberOfMessagesVisible',
    dimensions: { QueueName: queue.nodes.queue.name },
    threshold: 0,
    evaluationPeriods: 1,
  });
}

new aws.cloudwatch.MetricAlarm('StreamLagAlarm', {
  ...whenAbove,
  alarmDescription: 'The stream processor is over a minute behind, so webhooks and resume calls are late.',
  namespace: 'AWS/Lambda',
  metricName: 'IteratorAge',
  dimensions: { FunctionName: streamProcessor.nodes.function.name },
  threshold: 60_000,
  evaluationPeriods: 3,
});

/** The metrics that the functions write to their logs, and how many of each are let pass in five minutes. */
const COUNTS = {
  // Clients try a BUSY again, so a few do no harm.
  Busy: { threshold: 10, alarmDescription: 'Requests are being refused with 503 BUSY.' },
  Errors: { threshold: 0, alarmDescription: 'A request, message or timer failed. The log has the cause.' },
  FailedFolds: { threshold: 0, alarmDescription: "A fold failed, so one project's or tenant's deliveries are late." },
  FailedDeliveries: { threshold: 0, alarmDescription: 'A webhook call, resume call or email was given up.' },
};

for (const [metricName, alarm] of Object.entries(COUNTS)) {
  new aws.cloudwatch.MetricAlarm(`${metricName}Alarm`, {
    ...whenAbove,
    ...alarm,
    namespace: metricsNamespace,
    metricName,
    statistic: 'Sum',
    period: 300,
    evaluationPeriods: 1,
  });
}

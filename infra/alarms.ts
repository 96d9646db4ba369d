import { deadLetters } from './queues.ts';
import { streamProcessor } from './stream.ts';

export const alarmTopic = new sst.aws.SnsTopic('Alarms');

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

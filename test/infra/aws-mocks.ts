const REGION = 'us-east-1';
const ACCOUNT = '123456789012';

/** What AWS would add to a resource's inputs. */
function computed(type, name, arn, inputs) {
  switch (type) {
    case 'aws:dynamodb/table:Table':
      return { streamArn: `${arn}/stream/1` };
    case 'aws:sqs/queue:Queue':
      return { url: `https://sqs.example/${name}` };
    case 'aws:apigatewayv2/api:Api':
      return { apiEndpoint: 'https://api.example', executionArn: `${arn}/execution` };
    case 'aws:apigatewayv2/domainName:DomainName': {
      const target = { targetDomainName: 'regional.api.example', hostedZoneId: 'ZGATEWAY' };
      return { domainNameConfiguration: { ...inputs.domainNameConfiguration, ...target } };
    }
    case 'aws:acm/certificate:Certificate': {
      const resourceRecordName = `_proof.${inputs.domainName}`;
      return {
        domainValidationOptions: [{ resourceRecordType: 'CNAME', resourceRecordName, resourceRecordValue: 'proof' }],
      };
    }
    // SST's search for the domain's hosted zone.
    case 'pulumi-nodejs:dynamic:Resource':
      return { zoneId: 'ZDOMAIN' };
    case 'random:index/randomBytes:RandomBytes':
      return { base64: Buffer.alloc(32).toString('base64') };
    default:
      return {};
  }
}

const lookups = {
  'aws:index/getRegion:getRegion': () => ({ region: REGION, name: REGION }),
  'aws:index/getPartition:getPartition': () => ({ partition: 'aws' }),
  'aws:index/getCallerIdentity:getCallerIdentity': () => ({ accountId: ACCOUNT }),
  'aws:iam/getPolicyDocument:getPolicyDocument': ({ statements }) => ({ statements, json: JSON.stringify(statements) }),
};

/** Pulumi hands the mocks a secret as `{<signature>, value}`. */
const SECRET_SIGNATURE = '4dabf18193072939515e22adb298388d';
const reveal = (inputs) =>
  JSON.parse(JSON.stringify(inputs), (_, value) => (value?.[SECRET_SIGNATURE] ? value.value : value));

/** Pulumi mocks that add each resource, with its inputs and outputs, to `resources`. */
export function awsMocks(resources) {
  return {
    newResource({ type, name: logicalName, id, inputs }) {
      // Only a resource that is looked up, and not made, comes with an id.
      const name = id || logicalName;
      const service = type.split(/[:/]/)[1];
      const arn = `arn:aws:${service}:${REGION}:${ACCOUNT}:${service === 'lambda' ? 'function:' : ''}${name}`;
      const found = id && service === 'dynamodb' ? { streamEnabled: true } : {};
      const state = { name, ...inputs, ...found, arn, ...computed(type, name, arn, inputs) };
      resources.push({ ...reveal(state), id: name, type });
      return { id: name, state };
    },
    call: ({ token, inputs }) => lookups[token](inputs),
  };
}

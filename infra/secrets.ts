const MIN_LENGTH = 32;

/** Fails the deployment, rather than every request after it, when a secret is too short. */
function strongSecret(name: string): $util.Output<string> {
  return new sst.Secret(name).value.apply((value) => {
    if (value.length >= MIN_LENGTH) return value;
    throw new Error(`${name} needs at least ${MIN_LENGTH} characters. Set it with \`sst secret set ${name} <value>\`.`);
  });
}

export const deploymentSecret = strongSecret('DeploymentSecret');
export const operatorKey = strongSecret('OperatorKey');

import { CheckContext, type ChecksParameters, type Environment } from '@exgen/checks';
import type { TestWriter } from '@exgen/exercise';
import type { Tree } from '@exgen/files';

/** An exercise that is being strengthened, with its format's way to write tests. */
export class WritingContext extends CheckContext {
  readonly writer: TestWriter | undefined;

  constructor(bundle: Tree, parameters: ChecksParameters, environment: Environment, writer: TestWriter | undefined) {
    super(bundle, undefined, parameters, environment);
    this.writer = writer;
  }
}

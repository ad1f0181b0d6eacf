import { ProgramProject as Base } from '../../programs/test/support.ts'
import { preparePrograms } from '../src/programs/index.ts'

/** A project whose shell programs are traced under coverage. */
export class ProgramProject extends Base {
  async prepare(coverage?) {
    return (await preparePrograms(this.settings, { coverage })).get('cli')
  }
}

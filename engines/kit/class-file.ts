/** Assembles a Java class with one static method, since a user's JRE has no compiler. The format is chapter 4 of the JVM specification. */

/** A member is written as in `java/lang/Object.getClass()Ljava/lang/Class;`. */
export type Instruction =
  | ['push', string | number]
  | ['pushClass' | 'new', string]
  | ['invokevirtual' | 'invokespecial' | 'invokestatic', member: string]
  | ['aconst_null' | 'pop' | 'dup' | 'swap' | 'return'];

export interface StaticMethod {
  /** Its class, name and descriptor, as a member is written. */
  member: string;
  /** With no jump, the class needs no stack map. */
  code: Instruction[];
}

const OPCODES = {
  aconst_null: 0x01,
  // Both are ldc_w, which loads an entry of the constant pool.
  push: 0x13,
  pushClass: 0x13,
  pop: 0x57,
  dup: 0x59,
  swap: 0x5f,
  return: 0xb1,
  invokevirtual: 0xb6,
  invokespecial: 0xb7,
  invokestatic: 0xb8,
  new: 0xbb,
};
const TAGS = { utf8: 1, integer: 3, class: 7, string: 8, method: 10, nameAndType: 12 };
const MAGIC = 0xcafebabe;
const JAVA_8 = 52;
const PUBLIC = 0x1;
const STATIC = 0x8;
/** For the operand stack, and for the parameters. */
const SLOTS = 8;

const u2 = (value: number): number[] => [(value >>> 8) & 0xff, value & 0xff];
const u4 = (value: number): number[] => [...u2(value >>> 16), ...u2(value)];

export function classWith({ member, code }: StaticMethod): Uint8Array {
  const pool = new ConstantPool();
  const { owner, name, descriptor } = partsOfMember(member);
  const bytecode = code.flatMap((instruction) => [OPCODES[instruction[0]], ...operandOf(instruction, pool)]);
  const none = u2(0);
  const [handlers, interfaces, fields, attributes] = [none, none, none, none];
  const body = [u2(SLOTS), u2(SLOTS), u4(bytecode.length), bytecode, handlers, attributes].flat();
  const codeAttribute = [pool.utf8('Code'), u4(body.length), body].flat();
  const method = [u2(PUBLIC | STATIC), pool.utf8(name), pool.utf8(descriptor), u2(1), codeAttribute].flat();
  const heading = [u2(PUBLIC), pool.class(owner), pool.class('java/lang/Object'), interfaces].flat();
  return Uint8Array.from([u4(MAGIC), u4(JAVA_8), pool.bytes(), heading, fields, u2(1), method, attributes].flat());
}

function operandOf([mnemonic, operand]: Instruction, pool: ConstantPool): number[] {
  if (operand === undefined) return [];
  if (typeof operand === 'number') return pool.add(TAGS.integer, u4(operand));
  if (mnemonic === 'push') return pool.add(TAGS.string, pool.utf8(operand));
  if (mnemonic === 'pushClass' || mnemonic === 'new') return pool.class(operand);
  const { owner, name, descriptor } = partsOfMember(operand);
  return pool.add(TAGS.method, pool.class(owner), pool.add(TAGS.nameAndType, pool.utf8(name), pool.utf8(descriptor)));
}

function partsOfMember(member: string): Record<'owner' | 'name' | 'descriptor', string> {
  const [owner = '', name = '', descriptor = ''] = member.split(/\.|(?=\()/);
  return { owner, name, descriptor };
}

/** Each method adds an entry, and gives the bytes of its index. */
class ConstantPool {
  private readonly entries: number[][] = [];

  add(tag: number, ...parts: number[][]): number[] {
    return u2(this.entries.push([tag, ...parts.flat()]));
  }

  utf8(text: string): number[] {
    const bytes = [...Buffer.from(text)];
    return this.add(TAGS.utf8, u2(bytes.length), bytes);
  }

  class(name: string): number[] {
    return this.add(TAGS.class, this.utf8(name));
  }

  bytes(): number[] {
    return [...u2(this.entries.length + 1), ...this.entries.flat()];
  }
}

/**
 * A class that may also be called as `Class.call(this, …)`. PathFinding.js's constructors are plain functions, and
 * that is how ES5 programs and their compilers extend them. All its state must lie in enumerable fields.
 */
export function callable<Class extends new (...args: never[]) => object>(name: string, Class: Class): Class {
  function construct(this: object, a: never, b: never, c: never): object {
    // No constructor takes more than three, and V8 is slow to spread them.
    if (new.target === construct) return new Class(a, b, c);
    return new.target
      ? Reflect.construct(Class, [a, b, c], new.target)
      : Object.assign(this, new Class(a, b, c));
  }
  construct.prototype = Class.prototype;
  construct.prototype.constructor = Object.defineProperty(construct, 'name', { value: name });
  return construct as unknown as Class;
}

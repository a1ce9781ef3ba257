// The values of constants.

/**
 * One scalar of a constant. Its type says how to read it:
 * - a bool is 0 or 1;
 * - an integer of up to 32 bits is a number within its type's range, never -0;
 * - a 64-bit integer is a bigint within its type's range;
 * - a float of any width is a number that keeps all the digits of a double until it is emitted. `NaN` is the positive
 *   quiet NaN. JavaScript does not keep a NaN's sign or payload, so any other NaN is a bigint: the bits of the double.
 */
export type Scalar = number | bigint;

/** The scalars of a constant, flattened: elements and members in order, matrices by column. */
export type Constant = readonly Scalar[];

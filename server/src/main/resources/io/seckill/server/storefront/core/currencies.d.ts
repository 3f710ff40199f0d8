/** The currencies without two decimals. The node writes this module: see `Assets`. */
declare const minorDigits: Record<string, number | undefined>;
export default minorDigits;

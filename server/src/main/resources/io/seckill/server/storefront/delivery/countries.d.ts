/** The node writes this module: see `Assets`. */
declare const countries: string[];
export default countries;

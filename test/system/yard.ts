/** A heist without guards, which two thieves win in two turns, and which a phone shows whole. */
export const YARD = `
########
#@o....#
#...@*E#
########`;

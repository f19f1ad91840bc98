import { hoard } from "../support/hoard.ts";

export default hoard();

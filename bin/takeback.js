#!/usr/bin/env node
import "../dist/src/server/cli/main.js";

package io.seckill.sim;

import io.seckill.sim.admin.Stop;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;

/** What the command gets from the process that it runs in. */
record Shell(Map<String, String> environment, InputStream in, PrintWriter out, PrintWriter err, Stop stop) {}

package io.seckill.console.home;

import io.seckill.console.session.Destination;
import io.seckill.console.ui.Tone;

/** Something for a person to do, and the place where it is done. */
record Task(String id, Tone tone, String title, String detail, String verb, Destination destination, String place) {}

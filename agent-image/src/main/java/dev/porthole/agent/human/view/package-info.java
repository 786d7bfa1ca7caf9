/** The live view: a lane's screencast and state go out over one socket, and a person's input comes in. */
@NullMarked
package dev.porthole.agent.human.view;

import org.jspecify.annotations.NullMarked;

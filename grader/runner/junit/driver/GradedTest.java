package com.gradescope.jh61b.grader;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Lets a suite that was written for Gradescope compile without the course's copy of this annotation. */
@Retention(RetentionPolicy.RUNTIME)
public @interface GradedTest {
    String name() default "";

    String number() default "";

    double max_score() default 1;

    String visibility() default "visible";
}

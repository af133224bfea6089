#include "harness/compare/student.h"

#include <math.h>

// The series grows with the degrees of freedom, and past this the distribution hardly changes.
enum { MOST_FREEDOM = 200 };

// Abramowitz and Stegun 26.7.3 and 26.7.4. Rounding the freedom down errs towards a larger p.
double student_p_value(double t, double freedom) {
    if (isinf(freedom))
        return erfc(fabs(t) / M_SQRT2);
    int whole = (int)fmin(fmax(freedom, 1), MOST_FREEDOM), odd = whole % 2;
    double angle = atan(fabs(t) / sqrt(whole)), cosine = cos(angle);
    double sum = 0, term = odd ? cosine : 1;
    for (int power = odd; power <= whole - 2; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    double inside = odd ? M_2_PI * (angle + sin(angle) * sum) : sin(angle) * sum;
    return fmax(1 - inside, 0);
}

double student_critical(double p_value, double freedom) {
    double low = 0, high = 1;
    while (student_p_value(high, freedom) > p_value)
        high *= 2;
    for (int step = 0; step < 24; step++) {
        double middle = (low + high) / 2;
        *(student_p_value(middle, freedom) > p_value ? &low : &high) = middle;
    }
    return high;
}

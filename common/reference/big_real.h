#pragma once

#include <mpfr.h>

// An MPFR number with enough digits that a few roundings don't show in a long double.
namespace hipcts::reference {

class BigReal {
 public:
  static constexpr mpfr_prec_t kDigits = 128;

  BigReal(long double value = 0) {
    mpfr_init2(value_, kDigits);
    mpfr_set_ld(value_, value, MPFR_RNDN);
  }
  BigReal(const BigReal& other) : BigReal() { mpfr_set(value_, other.value_, MPFR_RNDN); }
  BigReal& operator=(BigReal other) {
    mpfr_swap(value_, other.value_);
    return *this;
  }
  ~BigReal() { mpfr_clear(value_); }

  // BigReal::of(mpfr_hypot, x, y)
  template <typename Function, typename... Operands>
  static BigReal of(Function function, const Operands&... operands) {
    BigReal result;
    function(result.get(), BigReal(operands).get()..., MPFR_RNDN);
    return result;
  }

  static BigReal pi() { return of(mpfr_const_pi); }

  mpfr_ptr get() { return value_; }
  long double nearest() const { return mpfr_get_ld(value_, MPFR_RNDN); }

  friend BigReal operator+(const BigReal& a, const BigReal& b) { return of(mpfr_add, a, b); }
  friend BigReal operator-(const BigReal& a, const BigReal& b) { return of(mpfr_sub, a, b); }
  friend BigReal operator*(const BigReal& a, const BigReal& b) { return of(mpfr_mul, a, b); }
  friend BigReal operator/(const BigReal& a, const BigReal& b) { return of(mpfr_div, a, b); }

 private:
  mpfr_t value_;
};

}  // namespace hipcts::reference

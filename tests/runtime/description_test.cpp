#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include <tickwork/runtime.hpp>

#include "support/errors.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays)
namespace tw::test::described {

using testing::ElementsAre;

/// "name kind offset" for each field, with the kind as its type's name.
template <class T>
std::vector<std::string> fields_of() {
  std::vector<std::string> lines;
  for (const FieldDescription& field : describe<T>().fields)
    lines.push_back(field.name + ' ' + field.type->name + ' ' + std::to_string(field.offset));
  return lines;
}

enum class Stance : std::int8_t { flee = -1, hold = 0, charge = 7 };

struct NoDefault {
  explicit NoDefault(int start) : value(start) {}
  int value;
};

struct Soldier {
  Stance stance = Stance::charge;
  glm::vec3 aim{1, 2, 3};
  std::uint16_t ammo[2][2] = {{1, 2}, {3, 4}};
  Entity leader{5, 6};
  std::chrono::milliseconds rest{250};
  std::optional<float> heading;
  std::variant<int, String> call_sign = String("fox");
  List<std::int64_t> kills{-9};
};

TEST(Description, HasTheNamesTypesAndPlacesOfAnOrdinaryStruct) {
  EXPECT_THAT(
      fields_of<Soldier>(),
      ElementsAre("stance tw::test::described::Stance 0", "aim glm::vec<3, float> 4", "ammo unsigned short[2][2] 16",
                  "leader tw::Entity 24", "rest std::chrono::duration<std::int64_t, std::ratio<1, 1000>> 32",
                  "heading std::optional<float> 40", "call_sign std::variant<int, tw::String> 48",
                  "kills tw::List<std::int64_t> 72"));
  EXPECT_THAT(describe<Stance>().enumerators,
              ElementsAre(Enumerator{"flee", -1}, Enumerator{"hold", 0}, Enumerator{"charge", 7}));
  EXPECT_THAT(fields_of<Position>(), ElementsAre("x float 0", "y float 4", "z float 8"));

  struct Local {
    const int fixed;
    NoDefault größe;
  };
  EXPECT_THAT(fields_of<Local>(), ElementsAre("fixed int 0", "größe tw::test::described::NoDefault 4"));
}

TEST(Description, LetsAToolReadAnyValue) {
  const Soldier soldier;
  const ValueView view = view_of(soldier);
  EXPECT_EQ(view["stance"].text(), "charge");
  EXPECT_EQ(view["aim"]["z"].number(), 3);
  EXPECT_EQ(view["ammo"][1][0].integer(), 3);
  EXPECT_EQ(view["leader"].entity(), soldier.leader);
  EXPECT_EQ(view["rest"].integer(), 250);
  EXPECT_EQ(view["heading"].size(), 0);
  EXPECT_EQ(view["call_sign"][0].text(), "fox");
  EXPECT_EQ(view["kills"][0].integer(), -9);
  EXPECT_THAT([&] { view["kills"][1]; }, fails_with("holds 1 values"));
  EXPECT_THAT([&] { view["rank"]; }, fails_with("no field 'rank'"));
  EXPECT_THAT([&] { view["aim"].number(); }, fails_with("is no number"));
}

struct Base {
  int first;
};

TEST(Description, IsOpaqueWhereABindingWouldNotCompile) {
  struct Derived : Base {
    int second;
  };
  struct Renamed : Base {};
  struct WithUnion {
    int kind;
    union {
      int whole;
      float real;
    };
  };
  struct WithBits {
    unsigned flag : 1;
  };
  struct WithReference {
    const int& value;
  };
  struct [[gnu::packed]] Packed {
    char small;
    int large;
  };
  struct WithMap {
    std::map<int, std::unique_ptr<int>> things;
  };
  struct LongerText : Text {
    int more;
  };
  for (const TypeDescription* type : {&describe<Derived>(), &describe<Renamed>(), &describe<WithUnion>(),
                                      &describe<WithBits>(), &describe<WithReference>(), &describe<Packed>(),
                                      &describe<WithMap>(), &describe<NoDefault>(), &describe<LongerText>()})
    EXPECT_EQ(type->kind, TypeKind::opaque) << type->name;
}

template <class T>
struct Wrapper {
  Wrapper() : value() {}
  explicit Wrapper(T wrapped) : value(wrapped) {}
  T value;
};

TEST(Description, CompilesNothingThatATypeOnlyClaimsToHave) {
  struct Owner {
    Wrapper<NoDefault> wrapper;
    std::optional<Wrapper<NoDefault>> spare;
  };
  struct Fixed {
    const int id;
  };
  struct Catalogue {
    std::vector<Fixed> all;
  };
  EXPECT_EQ(describe<Owner>().fields.size(), 2);
  EXPECT_EQ(detail::type_id<Catalogue>->lifecycle, nullptr);
}

class Banner : public Base {
 public:
  Banner() : Base{4} {}

  void describe_fields(Fields& field) const {
    field("first", first)("tilt", tilt_)("torn", torn_);
    field("height", height_).was("length").range(1, 9);
  }

 private:
  int tilt_ : 10 = -3;
  bool torn_ : 1 = true;
  float height_ = 2;
};

struct Annotated {
  int plain;
  String motto;

  void describe_fields(Fields& field) const { field("motto", motto).max_size(20); }
};

void describe_fields(Fields& field, const std::pair<Base, Base>& pair) {
  field("left", pair.first)("right", pair.second);
}

TEST(Description, TakesADeclaration) {
#ifdef _WIN32  // There, bit-fields of unlike types share no bytes.
  EXPECT_THAT(fields_of<Banner>(), ElementsAre("first int 0", "tilt int 4", "torn bool 8", "height float 12"));
#else
  EXPECT_THAT(fields_of<Banner>(), ElementsAre("first int 0", "tilt int 4", "torn bool 5", "height float 8"));
#endif
  const Banner banner;
  EXPECT_EQ(view_of(banner)["tilt"].integer(), -3);
  EXPECT_EQ(view_of(banner)["torn"].integer(), 1);
  EXPECT_THAT(describe<Banner>().fields[3].former_names, ElementsAre("length"));
  EXPECT_EQ(describe<Banner>().fields[3].range, (ValueRange{1, 9}));

  EXPECT_THAT(fields_of<Annotated>(), ElementsAre("plain int 0", "motto tw::String 8"));
  EXPECT_EQ(describe<Annotated>().fields[1].max_size, 20);
  EXPECT_EQ((describe<std::pair<Base, Base>>().fields[1].name), "right");
  EXPECT_EQ((describe<std::pair<Hidden, String>>().fields[1].name), "second");
}

template <int Mistake, class Other = int>
class Misdeclared {
 public:
  void describe_fields(Fields& field) const {
    field("a", a_);
    if (Mistake == 1) field("a", b_);
    if (Mistake == 2) field("b", a_);
    if (Mistake == 3) field("sum", a_ + 1);
    if (Mistake == 4) field("b", b_).range(2, 1);
    if (Mistake == 5) field("b", b_).max_size(3);
  }

 private:
  int a_ = 0;
  Other b_{};
};

TEST(Description, RefusesAWrongDeclarationEveryTime) {
  for (int i = 0; i < 2; ++i)
    EXPECT_THAT(describe<List<Misdeclared<0>>>, fails_with("Misdeclared", "leaves out the member at byte 4"));
  EXPECT_THAT((describe<Misdeclared<0, String>>), fails_with("leaves out the member"));
  EXPECT_THAT(describe<Misdeclared<1>>, fails_with("two fields called 'a'"));
  EXPECT_THAT(describe<Misdeclared<2>>, fails_with("'b' over another field"));
  EXPECT_THAT(describe<Misdeclared<3>>, fails_with("computed value for 'sum'"));
  EXPECT_THAT(describe<Misdeclared<4>>, fails_with("empty range"));
  EXPECT_THAT(describe<Misdeclared<5>>, fails_with("no list or text"));
}

template <class T, class Spare = std::uint64_t>
struct Holder {
  struct Inner {};
};
template <auto... Values>
struct Constants {};
struct Stable {
  static constexpr std::string_view stable_name = "Kept";
};

TEST(Description, GivesATypeOneNameUnderEveryCompiler) {
  const auto name_of = []<class T>(T) {
    std::string name = describe<T>().name;
    for (std::size_t at = 0; (at = name.find("tw::test::described::")) != std::string::npos;) name.erase(at, 21);
    return name;
  };
  struct Local {};
  EXPECT_EQ(name_of(Holder<std::int64_t>{}), "Holder<std::int64_t, std::uint64_t>");
  EXPECT_EQ(name_of(Holder<long long, unsigned short>::Inner{}), "Holder<std::int64_t, unsigned short>::Inner");
  EXPECT_EQ(name_of(Holder<Local, Stable>{}), "Holder<Local, Kept>");
  EXPECT_EQ(name_of(Holder<Local, const char*>::Inner{}), "Holder<Local, const char*>::Inner");
  EXPECT_EQ(name_of(Holder<std::vector<std::string>, struct Incomplete>{}),
            "Holder<std::vector<std::string>, Incomplete>");
  EXPECT_EQ(name_of(Constants<3UL, std::uint8_t{4}, Stance::hold, true>{}), "Constants<3, 4, Stance::hold, true>");
  EXPECT_EQ(name_of(std::array<unsigned char, 2>{}), "std::array<unsigned char, 2>");
  EXPECT_EQ(name_of(Holder<std::chrono::seconds, long long>{}),
            "Holder<std::chrono::duration<std::int64_t, std::ratio<1, 1>>, std::int64_t>");
  EXPECT_EQ(name_of(0L), sizeof(long) == 8 ? "std::int64_t" : "long");
  EXPECT_EQ(name_of(Constants<','>{}), "Constants<','>");
}

template <std::size_t Size>
struct Label {
  constexpr Label(const char (&letters)[Size]) { std::ranges::copy(letters, text); }
  char text[Size]{};
};
template <Label Name>
struct Cooldown {};

TEST(Description, LeavesTheStringsInANameAsTheyAre) {
  EXPECT_THAT(describe<Cooldown<"long jump">>().name, testing::HasSubstr(R"("long jump")"));
  using Odd = Holder<Cooldown<R"(0xygen,class " > 1UL)::\)">, long long>;
  EXPECT_THAT(describe<Odd>().name, testing::EndsWith(R"("0xygen,class \" > 1UL)::\\"}>, std::int64_t>)"));
  EXPECT_THAT((describe<Holder<Constants<'"'>, long long>::Inner>().name), testing::EndsWith("std::int64_t>::Inner"));
}

// These texts imitate MSVC's, and did not come from it.
TEST(Description, ReadsSpellingsInTheMannerOfMsvc) {
  using Form = detail::NameParts::Form;
  EXPECT_EQ(
      to_name(detail::NameParts{Form::spelled, "struct `anonymous-namespace'::Pair<class a::B,unsigned __int64>"}),
      "Pair<a::B, std::uint64_t>");
  EXPECT_EQ(to_name(detail::NameParts{Form::value, "const char *__cdecl tw::detail::text_with<0x10>(void)"}), "16");
  EXPECT_THAT(
      detail::values_in("const char *__cdecl tw::detail::text_with<Of<1,2>::calm,(enum Of<1,2>::Mood)0x1>(void)"),
      testing::ElementsAre("Of<1,2>::calm", "(enum Of<1,2>::Mood)0x1"));
}

}  // namespace tw::test::described
// NOLINTEND(modernize-avoid-c-arrays)

; ModuleID = 'toy.c'
source_filename = "toy.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@sink = dso_local global i32 0, align 4
@operations = dso_local global [3 x ptr] [ptr @op_hot, ptr @op_warm, ptr @op_rare], align 16
@.str = private unnamed_addr constant [4 x i8] c"%u\0A\00", align 1

; Function Attrs: nounwind uwtable
define dso_local i32 @scalar_add(i32 noundef %0, i32 noundef %1) #0 !dbg !14 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  store i32 %0, ptr %3, align 4, !tbaa !10
  store i32 %1, ptr %4, align 4, !tbaa !10
  %5 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %6 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %7 = xor i32 %5, %6, !dbg !18
  %8 = mul i32 %7, -1640531535, !dbg !18
  %9 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %10 = lshr i32 %9, 13, !dbg !18
  %11 = add i32 %8, %10, !dbg !19
  store i32 %11, ptr %3, align 4, !dbg !20, !tbaa !10
  %12 = load i32, ptr %3, align 4, !dbg !21, !tbaa !10
  store volatile i32 %12, ptr @sink, align 4, !dbg !22, !tbaa !10
  %13 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %14 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %15 = xor i32 %13, %14, !dbg !18
  %16 = mul i32 %15, -1640531535, !dbg !18
  %17 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %18 = lshr i32 %17, 13, !dbg !18
  %19 = add i32 %16, %18, !dbg !23
  store i32 %19, ptr %3, align 4, !dbg !24, !tbaa !10
  %20 = load i32, ptr %3, align 4, !dbg !25, !tbaa !10
  store volatile i32 %20, ptr @sink, align 4, !dbg !26, !tbaa !10
  %21 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %22 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %23 = xor i32 %21, %22, !dbg !18
  %24 = mul i32 %23, -1640531535, !dbg !18
  %25 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %26 = lshr i32 %25, 13, !dbg !18
  %27 = add i32 %24, %26, !dbg !27
  store i32 %27, ptr %3, align 4, !dbg !28, !tbaa !10
  %28 = load i32, ptr %3, align 4, !dbg !29, !tbaa !10
  store volatile i32 %28, ptr @sink, align 4, !dbg !30, !tbaa !10
  %29 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %30 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %31 = xor i32 %29, %30, !dbg !18
  %32 = mul i32 %31, -1640531535, !dbg !18
  %33 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %34 = lshr i32 %33, 13, !dbg !18
  %35 = add i32 %32, %34, !dbg !31
  store i32 %35, ptr %3, align 4, !dbg !32, !tbaa !10
  %36 = load i32, ptr %3, align 4, !dbg !33, !tbaa !10
  store volatile i32 %36, ptr @sink, align 4, !dbg !34, !tbaa !10
  %37 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %38 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %39 = xor i32 %37, %38, !dbg !18
  %40 = mul i32 %39, -1640531535, !dbg !18
  %41 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %42 = lshr i32 %41, 13, !dbg !18
  %43 = add i32 %40, %42, !dbg !35
  store i32 %43, ptr %3, align 4, !dbg !36, !tbaa !10
  %44 = load i32, ptr %3, align 4, !dbg !37, !tbaa !10
  store volatile i32 %44, ptr @sink, align 4, !dbg !38, !tbaa !10
  %45 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %46 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %47 = xor i32 %45, %46, !dbg !18
  %48 = mul i32 %47, -1640531535, !dbg !18
  %49 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %50 = lshr i32 %49, 13, !dbg !18
  %51 = add i32 %48, %50, !dbg !39
  store i32 %51, ptr %3, align 4, !dbg !40, !tbaa !10
  %52 = load i32, ptr %3, align 4, !dbg !41, !tbaa !10
  store volatile i32 %52, ptr @sink, align 4, !dbg !42, !tbaa !10
  %53 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %54 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %55 = xor i32 %53, %54, !dbg !18
  %56 = mul i32 %55, -1640531535, !dbg !18
  %57 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %58 = lshr i32 %57, 13, !dbg !18
  %59 = add i32 %56, %58, !dbg !43
  store i32 %59, ptr %3, align 4, !dbg !44, !tbaa !10
  %60 = load i32, ptr %3, align 4, !dbg !45, !tbaa !10
  store volatile i32 %60, ptr @sink, align 4, !dbg !46, !tbaa !10
  %61 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %62 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %63 = xor i32 %61, %62, !dbg !18
  %64 = mul i32 %63, -1640531535, !dbg !18
  %65 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %66 = lshr i32 %65, 13, !dbg !18
  %67 = add i32 %64, %66, !dbg !47
  store i32 %67, ptr %3, align 4, !dbg !48, !tbaa !10
  %68 = load i32, ptr %3, align 4, !dbg !49, !tbaa !10
  store volatile i32 %68, ptr @sink, align 4, !dbg !50, !tbaa !10
  %69 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %70 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %71 = xor i32 %69, %70, !dbg !18
  %72 = mul i32 %71, -1640531535, !dbg !18
  %73 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %74 = lshr i32 %73, 13, !dbg !18
  %75 = add i32 %72, %74, !dbg !51
  store i32 %75, ptr %3, align 4, !dbg !52, !tbaa !10
  %76 = load i32, ptr %3, align 4, !dbg !53, !tbaa !10
  store volatile i32 %76, ptr @sink, align 4, !dbg !54, !tbaa !10
  %77 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %78 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %79 = xor i32 %77, %78, !dbg !18
  %80 = mul i32 %79, -1640531535, !dbg !18
  %81 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %82 = lshr i32 %81, 13, !dbg !18
  %83 = add i32 %80, %82, !dbg !55
  store i32 %83, ptr %3, align 4, !dbg !56, !tbaa !10
  %84 = load i32, ptr %3, align 4, !dbg !57, !tbaa !10
  store volatile i32 %84, ptr @sink, align 4, !dbg !58, !tbaa !10
  %85 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %86 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %87 = xor i32 %85, %86, !dbg !18
  %88 = mul i32 %87, -1640531535, !dbg !18
  %89 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %90 = lshr i32 %89, 13, !dbg !18
  %91 = add i32 %88, %90, !dbg !59
  store i32 %91, ptr %3, align 4, !dbg !60, !tbaa !10
  %92 = load i32, ptr %3, align 4, !dbg !61, !tbaa !10
  store volatile i32 %92, ptr @sink, align 4, !dbg !62, !tbaa !10
  %93 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %94 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %95 = xor i32 %93, %94, !dbg !18
  %96 = mul i32 %95, -1640531535, !dbg !18
  %97 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %98 = lshr i32 %97, 13, !dbg !18
  %99 = add i32 %96, %98, !dbg !63
  store i32 %99, ptr %3, align 4, !dbg !64, !tbaa !10
  %100 = load i32, ptr %3, align 4, !dbg !65, !tbaa !10
  store volatile i32 %100, ptr @sink, align 4, !dbg !66, !tbaa !10
  %101 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %102 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %103 = xor i32 %101, %102, !dbg !18
  %104 = mul i32 %103, -1640531535, !dbg !18
  %105 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %106 = lshr i32 %105, 13, !dbg !18
  %107 = add i32 %104, %106, !dbg !67
  store i32 %107, ptr %3, align 4, !dbg !68, !tbaa !10
  %108 = load i32, ptr %3, align 4, !dbg !69, !tbaa !10
  store volatile i32 %108, ptr @sink, align 4, !dbg !70, !tbaa !10
  %109 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %110 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %111 = xor i32 %109, %110, !dbg !18
  %112 = mul i32 %111, -1640531535, !dbg !18
  %113 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %114 = lshr i32 %113, 13, !dbg !18
  %115 = add i32 %112, %114, !dbg !71
  store i32 %115, ptr %3, align 4, !dbg !72, !tbaa !10
  %116 = load i32, ptr %3, align 4, !dbg !73, !tbaa !10
  store volatile i32 %116, ptr @sink, align 4, !dbg !74, !tbaa !10
  %117 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %118 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %119 = xor i32 %117, %118, !dbg !18
  %120 = mul i32 %119, -1640531535, !dbg !18
  %121 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %122 = lshr i32 %121, 13, !dbg !18
  %123 = add i32 %120, %122, !dbg !75
  store i32 %123, ptr %3, align 4, !dbg !76, !tbaa !10
  %124 = load i32, ptr %3, align 4, !dbg !77, !tbaa !10
  store volatile i32 %124, ptr @sink, align 4, !dbg !78, !tbaa !10
  %125 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %126 = load volatile i32, ptr @sink, align 4, !dbg !18, !tbaa !10
  %127 = xor i32 %125, %126, !dbg !18
  %128 = mul i32 %127, -1640531535, !dbg !18
  %129 = load i32, ptr %3, align 4, !dbg !17, !tbaa !10
  %130 = lshr i32 %129, 13, !dbg !18
  %131 = add i32 %128, %130, !dbg !79
  store i32 %131, ptr %3, align 4, !dbg !80, !tbaa !10
  %132 = load i32, ptr %3, align 4, !dbg !81, !tbaa !10
  store volatile i32 %132, ptr @sink, align 4, !dbg !82, !tbaa !10
  %133 = load i32, ptr %3, align 4, !dbg !83, !tbaa !10
  %134 = load i32, ptr %4, align 4, !dbg !84, !tbaa !10
  %135 = add i32 %133, %134, !dbg !85
  ret i32 %135, !dbg !86
}

; Function Attrs: nounwind uwtable
define dso_local i32 @scalar_sub(i32 noundef %0, i32 noundef %1) #0 !dbg !87 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  store i32 %0, ptr %3, align 4, !tbaa !10
  store i32 %1, ptr %4, align 4, !tbaa !10
  %5 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %6 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %7 = xor i32 %5, %6, !dbg !89
  %8 = mul i32 %7, -1640531535, !dbg !89
  %9 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %10 = lshr i32 %9, 13, !dbg !89
  %11 = add i32 %8, %10, !dbg !90
  store i32 %11, ptr %4, align 4, !dbg !91, !tbaa !10
  %12 = load i32, ptr %4, align 4, !dbg !92, !tbaa !10
  store volatile i32 %12, ptr @sink, align 4, !dbg !93, !tbaa !10
  %13 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %14 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %15 = xor i32 %13, %14, !dbg !89
  %16 = mul i32 %15, -1640531535, !dbg !89
  %17 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %18 = lshr i32 %17, 13, !dbg !89
  %19 = add i32 %16, %18, !dbg !94
  store i32 %19, ptr %4, align 4, !dbg !95, !tbaa !10
  %20 = load i32, ptr %4, align 4, !dbg !96, !tbaa !10
  store volatile i32 %20, ptr @sink, align 4, !dbg !97, !tbaa !10
  %21 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %22 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %23 = xor i32 %21, %22, !dbg !89
  %24 = mul i32 %23, -1640531535, !dbg !89
  %25 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %26 = lshr i32 %25, 13, !dbg !89
  %27 = add i32 %24, %26, !dbg !98
  store i32 %27, ptr %4, align 4, !dbg !99, !tbaa !10
  %28 = load i32, ptr %4, align 4, !dbg !100, !tbaa !10
  store volatile i32 %28, ptr @sink, align 4, !dbg !101, !tbaa !10
  %29 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %30 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %31 = xor i32 %29, %30, !dbg !89
  %32 = mul i32 %31, -1640531535, !dbg !89
  %33 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %34 = lshr i32 %33, 13, !dbg !89
  %35 = add i32 %32, %34, !dbg !102
  store i32 %35, ptr %4, align 4, !dbg !103, !tbaa !10
  %36 = load i32, ptr %4, align 4, !dbg !104, !tbaa !10
  store volatile i32 %36, ptr @sink, align 4, !dbg !105, !tbaa !10
  %37 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %38 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %39 = xor i32 %37, %38, !dbg !89
  %40 = mul i32 %39, -1640531535, !dbg !89
  %41 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %42 = lshr i32 %41, 13, !dbg !89
  %43 = add i32 %40, %42, !dbg !106
  store i32 %43, ptr %4, align 4, !dbg !107, !tbaa !10
  %44 = load i32, ptr %4, align 4, !dbg !108, !tbaa !10
  store volatile i32 %44, ptr @sink, align 4, !dbg !109, !tbaa !10
  %45 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %46 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %47 = xor i32 %45, %46, !dbg !89
  %48 = mul i32 %47, -1640531535, !dbg !89
  %49 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %50 = lshr i32 %49, 13, !dbg !89
  %51 = add i32 %48, %50, !dbg !110
  store i32 %51, ptr %4, align 4, !dbg !111, !tbaa !10
  %52 = load i32, ptr %4, align 4, !dbg !112, !tbaa !10
  store volatile i32 %52, ptr @sink, align 4, !dbg !113, !tbaa !10
  %53 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %54 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %55 = xor i32 %53, %54, !dbg !89
  %56 = mul i32 %55, -1640531535, !dbg !89
  %57 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %58 = lshr i32 %57, 13, !dbg !89
  %59 = add i32 %56, %58, !dbg !114
  store i32 %59, ptr %4, align 4, !dbg !115, !tbaa !10
  %60 = load i32, ptr %4, align 4, !dbg !116, !tbaa !10
  store volatile i32 %60, ptr @sink, align 4, !dbg !117, !tbaa !10
  %61 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %62 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %63 = xor i32 %61, %62, !dbg !89
  %64 = mul i32 %63, -1640531535, !dbg !89
  %65 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %66 = lshr i32 %65, 13, !dbg !89
  %67 = add i32 %64, %66, !dbg !118
  store i32 %67, ptr %4, align 4, !dbg !119, !tbaa !10
  %68 = load i32, ptr %4, align 4, !dbg !120, !tbaa !10
  store volatile i32 %68, ptr @sink, align 4, !dbg !121, !tbaa !10
  %69 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %70 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %71 = xor i32 %69, %70, !dbg !89
  %72 = mul i32 %71, -1640531535, !dbg !89
  %73 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %74 = lshr i32 %73, 13, !dbg !89
  %75 = add i32 %72, %74, !dbg !122
  store i32 %75, ptr %4, align 4, !dbg !123, !tbaa !10
  %76 = load i32, ptr %4, align 4, !dbg !124, !tbaa !10
  store volatile i32 %76, ptr @sink, align 4, !dbg !125, !tbaa !10
  %77 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %78 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %79 = xor i32 %77, %78, !dbg !89
  %80 = mul i32 %79, -1640531535, !dbg !89
  %81 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %82 = lshr i32 %81, 13, !dbg !89
  %83 = add i32 %80, %82, !dbg !126
  store i32 %83, ptr %4, align 4, !dbg !127, !tbaa !10
  %84 = load i32, ptr %4, align 4, !dbg !128, !tbaa !10
  store volatile i32 %84, ptr @sink, align 4, !dbg !129, !tbaa !10
  %85 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %86 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %87 = xor i32 %85, %86, !dbg !89
  %88 = mul i32 %87, -1640531535, !dbg !89
  %89 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %90 = lshr i32 %89, 13, !dbg !89
  %91 = add i32 %88, %90, !dbg !130
  store i32 %91, ptr %4, align 4, !dbg !131, !tbaa !10
  %92 = load i32, ptr %4, align 4, !dbg !132, !tbaa !10
  store volatile i32 %92, ptr @sink, align 4, !dbg !133, !tbaa !10
  %93 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %94 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %95 = xor i32 %93, %94, !dbg !89
  %96 = mul i32 %95, -1640531535, !dbg !89
  %97 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %98 = lshr i32 %97, 13, !dbg !89
  %99 = add i32 %96, %98, !dbg !134
  store i32 %99, ptr %4, align 4, !dbg !135, !tbaa !10
  %100 = load i32, ptr %4, align 4, !dbg !136, !tbaa !10
  store volatile i32 %100, ptr @sink, align 4, !dbg !137, !tbaa !10
  %101 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %102 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %103 = xor i32 %101, %102, !dbg !89
  %104 = mul i32 %103, -1640531535, !dbg !89
  %105 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %106 = lshr i32 %105, 13, !dbg !89
  %107 = add i32 %104, %106, !dbg !138
  store i32 %107, ptr %4, align 4, !dbg !139, !tbaa !10
  %108 = load i32, ptr %4, align 4, !dbg !140, !tbaa !10
  store volatile i32 %108, ptr @sink, align 4, !dbg !141, !tbaa !10
  %109 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %110 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %111 = xor i32 %109, %110, !dbg !89
  %112 = mul i32 %111, -1640531535, !dbg !89
  %113 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %114 = lshr i32 %113, 13, !dbg !89
  %115 = add i32 %112, %114, !dbg !142
  store i32 %115, ptr %4, align 4, !dbg !143, !tbaa !10
  %116 = load i32, ptr %4, align 4, !dbg !144, !tbaa !10
  store volatile i32 %116, ptr @sink, align 4, !dbg !145, !tbaa !10
  %117 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %118 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %119 = xor i32 %117, %118, !dbg !89
  %120 = mul i32 %119, -1640531535, !dbg !89
  %121 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %122 = lshr i32 %121, 13, !dbg !89
  %123 = add i32 %120, %122, !dbg !146
  store i32 %123, ptr %4, align 4, !dbg !147, !tbaa !10
  %124 = load i32, ptr %4, align 4, !dbg !148, !tbaa !10
  store volatile i32 %124, ptr @sink, align 4, !dbg !149, !tbaa !10
  %125 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %126 = load volatile i32, ptr @sink, align 4, !dbg !89, !tbaa !10
  %127 = xor i32 %125, %126, !dbg !89
  %128 = mul i32 %127, -1640531535, !dbg !89
  %129 = load i32, ptr %4, align 4, !dbg !88, !tbaa !10
  %130 = lshr i32 %129, 13, !dbg !89
  %131 = add i32 %128, %130, !dbg !150
  store i32 %131, ptr %4, align 4, !dbg !151, !tbaa !10
  %132 = load i32, ptr %4, align 4, !dbg !152, !tbaa !10
  store volatile i32 %132, ptr @sink, align 4, !dbg !153, !tbaa !10
  %133 = load i32, ptr %3, align 4, !dbg !154, !tbaa !10
  %134 = load i32, ptr %4, align 4, !dbg !155, !tbaa !10
  %135 = sub i32 %133, %134, !dbg !156
  ret i32 %135, !dbg !157
}

; Function Attrs: nounwind uwtable
define dso_local i32 @combine(i32 noundef %0, i32 noundef %1, i32 noundef %2) #0 !dbg !158 {
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  %7 = alloca i32, align 4
  store i32 %0, ptr %5, align 4, !tbaa !10
  store i32 %1, ptr %6, align 4, !tbaa !10
  store i32 %2, ptr %7, align 4, !tbaa !10
  %8 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %9 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %10 = xor i32 %8, %9, !dbg !160
  %11 = mul i32 %10, -1640531535, !dbg !160
  %12 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %13 = lshr i32 %12, 13, !dbg !160
  %14 = add i32 %11, %13, !dbg !161
  store i32 %14, ptr %5, align 4, !dbg !162, !tbaa !10
  %15 = load i32, ptr %5, align 4, !dbg !163, !tbaa !10
  store volatile i32 %15, ptr @sink, align 4, !dbg !164, !tbaa !10
  %16 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %17 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %18 = xor i32 %16, %17, !dbg !160
  %19 = mul i32 %18, -1640531535, !dbg !160
  %20 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %21 = lshr i32 %20, 13, !dbg !160
  %22 = add i32 %19, %21, !dbg !165
  store i32 %22, ptr %5, align 4, !dbg !166, !tbaa !10
  %23 = load i32, ptr %5, align 4, !dbg !167, !tbaa !10
  store volatile i32 %23, ptr @sink, align 4, !dbg !168, !tbaa !10
  %24 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %25 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %26 = xor i32 %24, %25, !dbg !160
  %27 = mul i32 %26, -1640531535, !dbg !160
  %28 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %29 = lshr i32 %28, 13, !dbg !160
  %30 = add i32 %27, %29, !dbg !169
  store i32 %30, ptr %5, align 4, !dbg !170, !tbaa !10
  %31 = load i32, ptr %5, align 4, !dbg !171, !tbaa !10
  store volatile i32 %31, ptr @sink, align 4, !dbg !172, !tbaa !10
  %32 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %33 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %34 = xor i32 %32, %33, !dbg !160
  %35 = mul i32 %34, -1640531535, !dbg !160
  %36 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %37 = lshr i32 %36, 13, !dbg !160
  %38 = add i32 %35, %37, !dbg !173
  store i32 %38, ptr %5, align 4, !dbg !174, !tbaa !10
  %39 = load i32, ptr %5, align 4, !dbg !175, !tbaa !10
  store volatile i32 %39, ptr @sink, align 4, !dbg !176, !tbaa !10
  %40 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %41 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %42 = xor i32 %40, %41, !dbg !160
  %43 = mul i32 %42, -1640531535, !dbg !160
  %44 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %45 = lshr i32 %44, 13, !dbg !160
  %46 = add i32 %43, %45, !dbg !177
  store i32 %46, ptr %5, align 4, !dbg !178, !tbaa !10
  %47 = load i32, ptr %5, align 4, !dbg !179, !tbaa !10
  store volatile i32 %47, ptr @sink, align 4, !dbg !180, !tbaa !10
  %48 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %49 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %50 = xor i32 %48, %49, !dbg !160
  %51 = mul i32 %50, -1640531535, !dbg !160
  %52 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %53 = lshr i32 %52, 13, !dbg !160
  %54 = add i32 %51, %53, !dbg !181
  store i32 %54, ptr %5, align 4, !dbg !182, !tbaa !10
  %55 = load i32, ptr %5, align 4, !dbg !183, !tbaa !10
  store volatile i32 %55, ptr @sink, align 4, !dbg !184, !tbaa !10
  %56 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %57 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %58 = xor i32 %56, %57, !dbg !160
  %59 = mul i32 %58, -1640531535, !dbg !160
  %60 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %61 = lshr i32 %60, 13, !dbg !160
  %62 = add i32 %59, %61, !dbg !185
  store i32 %62, ptr %5, align 4, !dbg !186, !tbaa !10
  %63 = load i32, ptr %5, align 4, !dbg !187, !tbaa !10
  store volatile i32 %63, ptr @sink, align 4, !dbg !188, !tbaa !10
  %64 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %65 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %66 = xor i32 %64, %65, !dbg !160
  %67 = mul i32 %66, -1640531535, !dbg !160
  %68 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %69 = lshr i32 %68, 13, !dbg !160
  %70 = add i32 %67, %69, !dbg !189
  store i32 %70, ptr %5, align 4, !dbg !190, !tbaa !10
  %71 = load i32, ptr %5, align 4, !dbg !191, !tbaa !10
  store volatile i32 %71, ptr @sink, align 4, !dbg !192, !tbaa !10
  %72 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %73 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %74 = xor i32 %72, %73, !dbg !160
  %75 = mul i32 %74, -1640531535, !dbg !160
  %76 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %77 = lshr i32 %76, 13, !dbg !160
  %78 = add i32 %75, %77, !dbg !193
  store i32 %78, ptr %5, align 4, !dbg !194, !tbaa !10
  %79 = load i32, ptr %5, align 4, !dbg !195, !tbaa !10
  store volatile i32 %79, ptr @sink, align 4, !dbg !196, !tbaa !10
  %80 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %81 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %82 = xor i32 %80, %81, !dbg !160
  %83 = mul i32 %82, -1640531535, !dbg !160
  %84 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %85 = lshr i32 %84, 13, !dbg !160
  %86 = add i32 %83, %85, !dbg !197
  store i32 %86, ptr %5, align 4, !dbg !198, !tbaa !10
  %87 = load i32, ptr %5, align 4, !dbg !199, !tbaa !10
  store volatile i32 %87, ptr @sink, align 4, !dbg !200, !tbaa !10
  %88 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %89 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %90 = xor i32 %88, %89, !dbg !160
  %91 = mul i32 %90, -1640531535, !dbg !160
  %92 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %93 = lshr i32 %92, 13, !dbg !160
  %94 = add i32 %91, %93, !dbg !201
  store i32 %94, ptr %5, align 4, !dbg !202, !tbaa !10
  %95 = load i32, ptr %5, align 4, !dbg !203, !tbaa !10
  store volatile i32 %95, ptr @sink, align 4, !dbg !204, !tbaa !10
  %96 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %97 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %98 = xor i32 %96, %97, !dbg !160
  %99 = mul i32 %98, -1640531535, !dbg !160
  %100 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %101 = lshr i32 %100, 13, !dbg !160
  %102 = add i32 %99, %101, !dbg !205
  store i32 %102, ptr %5, align 4, !dbg !206, !tbaa !10
  %103 = load i32, ptr %5, align 4, !dbg !207, !tbaa !10
  store volatile i32 %103, ptr @sink, align 4, !dbg !208, !tbaa !10
  %104 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %105 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %106 = xor i32 %104, %105, !dbg !160
  %107 = mul i32 %106, -1640531535, !dbg !160
  %108 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %109 = lshr i32 %108, 13, !dbg !160
  %110 = add i32 %107, %109, !dbg !209
  store i32 %110, ptr %5, align 4, !dbg !210, !tbaa !10
  %111 = load i32, ptr %5, align 4, !dbg !211, !tbaa !10
  store volatile i32 %111, ptr @sink, align 4, !dbg !212, !tbaa !10
  %112 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %113 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %114 = xor i32 %112, %113, !dbg !160
  %115 = mul i32 %114, -1640531535, !dbg !160
  %116 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %117 = lshr i32 %116, 13, !dbg !160
  %118 = add i32 %115, %117, !dbg !213
  store i32 %118, ptr %5, align 4, !dbg !214, !tbaa !10
  %119 = load i32, ptr %5, align 4, !dbg !215, !tbaa !10
  store volatile i32 %119, ptr @sink, align 4, !dbg !216, !tbaa !10
  %120 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %121 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %122 = xor i32 %120, %121, !dbg !160
  %123 = mul i32 %122, -1640531535, !dbg !160
  %124 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %125 = lshr i32 %124, 13, !dbg !160
  %126 = add i32 %123, %125, !dbg !217
  store i32 %126, ptr %5, align 4, !dbg !218, !tbaa !10
  %127 = load i32, ptr %5, align 4, !dbg !219, !tbaa !10
  store volatile i32 %127, ptr @sink, align 4, !dbg !220, !tbaa !10
  %128 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %129 = load volatile i32, ptr @sink, align 4, !dbg !160, !tbaa !10
  %130 = xor i32 %128, %129, !dbg !160
  %131 = mul i32 %130, -1640531535, !dbg !160
  %132 = load i32, ptr %5, align 4, !dbg !159, !tbaa !10
  %133 = lshr i32 %132, 13, !dbg !160
  %134 = add i32 %131, %133, !dbg !221
  store i32 %134, ptr %5, align 4, !dbg !222, !tbaa !10
  %135 = load i32, ptr %5, align 4, !dbg !223, !tbaa !10
  store volatile i32 %135, ptr @sink, align 4, !dbg !224, !tbaa !10
  %136 = load i32, ptr %7, align 4, !dbg !225, !tbaa !10
  %137 = icmp ne i32 %136, 0, !dbg !226
  br i1 %137, label %138, label %142, !dbg !227

138:                                              ; preds = %3
  %139 = load i32, ptr %5, align 4, !dbg !228, !tbaa !10
  %140 = load i32, ptr %6, align 4, !dbg !229, !tbaa !10
  %141 = call i32 @scalar_sub(i32 noundef %139, i32 noundef %140), !dbg !230
  store i32 %141, ptr %4, align 4, !dbg !231
  br label %146, !dbg !231

142:                                              ; preds = %3
  %143 = load i32, ptr %5, align 4, !dbg !232, !tbaa !10
  %144 = load i32, ptr %6, align 4, !dbg !233, !tbaa !10
  %145 = call i32 @scalar_add(i32 noundef %143, i32 noundef %144), !dbg !234
  store i32 %145, ptr %4, align 4, !dbg !235
  br label %146, !dbg !235

146:                                              ; preds = %142, %138
  %147 = load i32, ptr %4, align 4, !dbg !236
  ret i32 %147, !dbg !237
}

; Function Attrs: nounwind uwtable
define dso_local i32 @add_path(i32 noundef %0) #0 !dbg !238 {
  %2 = alloca i32, align 4
  %3 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr %3) #6, !dbg !239
  store i32 0, ptr %3, align 4, !dbg !240, !tbaa !10
  br label %4, !dbg !239

4:                                                ; preds = %15, %1
  %5 = load i32, ptr %3, align 4, !dbg !241, !tbaa !10
  %6 = load i32, ptr %2, align 4, !dbg !242, !tbaa !10
  %7 = and i32 %6, 3, !dbg !243
  %8 = add i32 8, %7, !dbg !244
  %9 = icmp ult i32 %5, %8, !dbg !245
  br i1 %9, label %11, label %10, !dbg !246

10:                                               ; preds = %4
  call void @llvm.lifetime.end.p0(ptr %3) #6, !dbg !247
  br label %18

11:                                               ; preds = %4
  %12 = load i32, ptr %2, align 4, !dbg !248, !tbaa !10
  %13 = load i32, ptr %3, align 4, !dbg !249, !tbaa !10
  %14 = call i32 @combine(i32 noundef %12, i32 noundef %13, i32 noundef 0), !dbg !250
  store i32 %14, ptr %2, align 4, !dbg !251, !tbaa !10
  br label %15, !dbg !252

15:                                               ; preds = %11
  %16 = load i32, ptr %3, align 4, !dbg !253, !tbaa !10
  %17 = add i32 %16, 1, !dbg !254
  store i32 %17, ptr %3, align 4, !dbg !255, !tbaa !10
  br label %4, !dbg !247, !llvm.loop !256

18:                                               ; preds = %10
  %19 = load i32, ptr %2, align 4, !dbg !259, !tbaa !10
  ret i32 %19, !dbg !260
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define dso_local i32 @sub_path(i32 noundef %0) #0 !dbg !261 {
  %2 = alloca i32, align 4
  %3 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr %3) #6, !dbg !262
  store i32 0, ptr %3, align 4, !dbg !263, !tbaa !10
  br label %4, !dbg !262

4:                                                ; preds = %15, %1
  %5 = load i32, ptr %3, align 4, !dbg !264, !tbaa !10
  %6 = load i32, ptr %2, align 4, !dbg !265, !tbaa !10
  %7 = and i32 %6, 1, !dbg !266
  %8 = add i32 2, %7, !dbg !267
  %9 = icmp ult i32 %5, %8, !dbg !268
  br i1 %9, label %11, label %10, !dbg !269

10:                                               ; preds = %4
  call void @llvm.lifetime.end.p0(ptr %3) #6, !dbg !270
  br label %18

11:                                               ; preds = %4
  %12 = load i32, ptr %2, align 4, !dbg !271, !tbaa !10
  %13 = load i32, ptr %3, align 4, !dbg !272, !tbaa !10
  %14 = call i32 @combine(i32 noundef %12, i32 noundef %13, i32 noundef 1), !dbg !273
  store i32 %14, ptr %2, align 4, !dbg !274, !tbaa !10
  br label %15, !dbg !275

15:                                               ; preds = %11
  %16 = load i32, ptr %3, align 4, !dbg !276, !tbaa !10
  %17 = add i32 %16, 1, !dbg !277
  store i32 %17, ptr %3, align 4, !dbg !278, !tbaa !10
  br label %4, !dbg !270, !llvm.loop !279

18:                                               ; preds = %10
  %19 = load i32, ptr %2, align 4, !dbg !281, !tbaa !10
  ret i32 %19, !dbg !282
}

; Function Attrs: nounwind uwtable
define dso_local i32 @scramble(i32 noundef %0) #0 !dbg !283 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !10
  %3 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %4 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %5 = xor i32 %3, %4, !dbg !285
  %6 = mul i32 %5, -1640531535, !dbg !285
  %7 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %8 = lshr i32 %7, 13, !dbg !285
  %9 = add i32 %6, %8, !dbg !286
  store i32 %9, ptr %2, align 4, !dbg !287, !tbaa !10
  %10 = load i32, ptr %2, align 4, !dbg !288, !tbaa !10
  store volatile i32 %10, ptr @sink, align 4, !dbg !289, !tbaa !10
  %11 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %12 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %13 = xor i32 %11, %12, !dbg !285
  %14 = mul i32 %13, -1640531535, !dbg !285
  %15 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %16 = lshr i32 %15, 13, !dbg !285
  %17 = add i32 %14, %16, !dbg !290
  store i32 %17, ptr %2, align 4, !dbg !291, !tbaa !10
  %18 = load i32, ptr %2, align 4, !dbg !292, !tbaa !10
  store volatile i32 %18, ptr @sink, align 4, !dbg !293, !tbaa !10
  %19 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %20 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %21 = xor i32 %19, %20, !dbg !285
  %22 = mul i32 %21, -1640531535, !dbg !285
  %23 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %24 = lshr i32 %23, 13, !dbg !285
  %25 = add i32 %22, %24, !dbg !294
  store i32 %25, ptr %2, align 4, !dbg !295, !tbaa !10
  %26 = load i32, ptr %2, align 4, !dbg !296, !tbaa !10
  store volatile i32 %26, ptr @sink, align 4, !dbg !297, !tbaa !10
  %27 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %28 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %29 = xor i32 %27, %28, !dbg !285
  %30 = mul i32 %29, -1640531535, !dbg !285
  %31 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %32 = lshr i32 %31, 13, !dbg !285
  %33 = add i32 %30, %32, !dbg !298
  store i32 %33, ptr %2, align 4, !dbg !299, !tbaa !10
  %34 = load i32, ptr %2, align 4, !dbg !300, !tbaa !10
  store volatile i32 %34, ptr @sink, align 4, !dbg !301, !tbaa !10
  %35 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %36 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %37 = xor i32 %35, %36, !dbg !285
  %38 = mul i32 %37, -1640531535, !dbg !285
  %39 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %40 = lshr i32 %39, 13, !dbg !285
  %41 = add i32 %38, %40, !dbg !302
  store i32 %41, ptr %2, align 4, !dbg !303, !tbaa !10
  %42 = load i32, ptr %2, align 4, !dbg !304, !tbaa !10
  store volatile i32 %42, ptr @sink, align 4, !dbg !305, !tbaa !10
  %43 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %44 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %45 = xor i32 %43, %44, !dbg !285
  %46 = mul i32 %45, -1640531535, !dbg !285
  %47 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %48 = lshr i32 %47, 13, !dbg !285
  %49 = add i32 %46, %48, !dbg !306
  store i32 %49, ptr %2, align 4, !dbg !307, !tbaa !10
  %50 = load i32, ptr %2, align 4, !dbg !308, !tbaa !10
  store volatile i32 %50, ptr @sink, align 4, !dbg !309, !tbaa !10
  %51 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %52 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %53 = xor i32 %51, %52, !dbg !285
  %54 = mul i32 %53, -1640531535, !dbg !285
  %55 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %56 = lshr i32 %55, 13, !dbg !285
  %57 = add i32 %54, %56, !dbg !310
  store i32 %57, ptr %2, align 4, !dbg !311, !tbaa !10
  %58 = load i32, ptr %2, align 4, !dbg !312, !tbaa !10
  store volatile i32 %58, ptr @sink, align 4, !dbg !313, !tbaa !10
  %59 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %60 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %61 = xor i32 %59, %60, !dbg !285
  %62 = mul i32 %61, -1640531535, !dbg !285
  %63 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %64 = lshr i32 %63, 13, !dbg !285
  %65 = add i32 %62, %64, !dbg !314
  store i32 %65, ptr %2, align 4, !dbg !315, !tbaa !10
  %66 = load i32, ptr %2, align 4, !dbg !316, !tbaa !10
  store volatile i32 %66, ptr @sink, align 4, !dbg !317, !tbaa !10
  %67 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %68 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %69 = xor i32 %67, %68, !dbg !285
  %70 = mul i32 %69, -1640531535, !dbg !285
  %71 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %72 = lshr i32 %71, 13, !dbg !285
  %73 = add i32 %70, %72, !dbg !318
  store i32 %73, ptr %2, align 4, !dbg !319, !tbaa !10
  %74 = load i32, ptr %2, align 4, !dbg !320, !tbaa !10
  store volatile i32 %74, ptr @sink, align 4, !dbg !321, !tbaa !10
  %75 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %76 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %77 = xor i32 %75, %76, !dbg !285
  %78 = mul i32 %77, -1640531535, !dbg !285
  %79 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %80 = lshr i32 %79, 13, !dbg !285
  %81 = add i32 %78, %80, !dbg !322
  store i32 %81, ptr %2, align 4, !dbg !323, !tbaa !10
  %82 = load i32, ptr %2, align 4, !dbg !324, !tbaa !10
  store volatile i32 %82, ptr @sink, align 4, !dbg !325, !tbaa !10
  %83 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %84 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %85 = xor i32 %83, %84, !dbg !285
  %86 = mul i32 %85, -1640531535, !dbg !285
  %87 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %88 = lshr i32 %87, 13, !dbg !285
  %89 = add i32 %86, %88, !dbg !326
  store i32 %89, ptr %2, align 4, !dbg !327, !tbaa !10
  %90 = load i32, ptr %2, align 4, !dbg !328, !tbaa !10
  store volatile i32 %90, ptr @sink, align 4, !dbg !329, !tbaa !10
  %91 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %92 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %93 = xor i32 %91, %92, !dbg !285
  %94 = mul i32 %93, -1640531535, !dbg !285
  %95 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %96 = lshr i32 %95, 13, !dbg !285
  %97 = add i32 %94, %96, !dbg !330
  store i32 %97, ptr %2, align 4, !dbg !331, !tbaa !10
  %98 = load i32, ptr %2, align 4, !dbg !332, !tbaa !10
  store volatile i32 %98, ptr @sink, align 4, !dbg !333, !tbaa !10
  %99 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %100 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %101 = xor i32 %99, %100, !dbg !285
  %102 = mul i32 %101, -1640531535, !dbg !285
  %103 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %104 = lshr i32 %103, 13, !dbg !285
  %105 = add i32 %102, %104, !dbg !334
  store i32 %105, ptr %2, align 4, !dbg !335, !tbaa !10
  %106 = load i32, ptr %2, align 4, !dbg !336, !tbaa !10
  store volatile i32 %106, ptr @sink, align 4, !dbg !337, !tbaa !10
  %107 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %108 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %109 = xor i32 %107, %108, !dbg !285
  %110 = mul i32 %109, -1640531535, !dbg !285
  %111 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %112 = lshr i32 %111, 13, !dbg !285
  %113 = add i32 %110, %112, !dbg !338
  store i32 %113, ptr %2, align 4, !dbg !339, !tbaa !10
  %114 = load i32, ptr %2, align 4, !dbg !340, !tbaa !10
  store volatile i32 %114, ptr @sink, align 4, !dbg !341, !tbaa !10
  %115 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %116 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %117 = xor i32 %115, %116, !dbg !285
  %118 = mul i32 %117, -1640531535, !dbg !285
  %119 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %120 = lshr i32 %119, 13, !dbg !285
  %121 = add i32 %118, %120, !dbg !342
  store i32 %121, ptr %2, align 4, !dbg !343, !tbaa !10
  %122 = load i32, ptr %2, align 4, !dbg !344, !tbaa !10
  store volatile i32 %122, ptr @sink, align 4, !dbg !345, !tbaa !10
  %123 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %124 = load volatile i32, ptr @sink, align 4, !dbg !285, !tbaa !10
  %125 = xor i32 %123, %124, !dbg !285
  %126 = mul i32 %125, -1640531535, !dbg !285
  %127 = load i32, ptr %2, align 4, !dbg !284, !tbaa !10
  %128 = lshr i32 %127, 13, !dbg !285
  %129 = add i32 %126, %128, !dbg !346
  store i32 %129, ptr %2, align 4, !dbg !347, !tbaa !10
  %130 = load i32, ptr %2, align 4, !dbg !348, !tbaa !10
  store volatile i32 %130, ptr @sink, align 4, !dbg !349, !tbaa !10
  %131 = load i32, ptr %2, align 4, !dbg !350, !tbaa !10
  %132 = call i32 @_ZL6rotateji.__uniq.104245200571041449201233607157578013261(i32 noundef %131, i32 noundef 7) #7, !dbg !351
  ret i32 %132, !dbg !352
}

; Function Attrs: nounwind uwtable
define internal i32 @_ZL6rotateji.__uniq.104245200571041449201233607157578013261(i32 noundef %0, i32 noundef %1) #2 !dbg !353 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  store i32 %0, ptr %3, align 4, !tbaa !10
  store i32 %1, ptr %4, align 4, !tbaa !10
  %5 = load i32, ptr %3, align 4, !dbg !354, !tbaa !10
  %6 = load i32, ptr %4, align 4, !dbg !355, !tbaa !10
  %7 = shl i32 %5, %6, !dbg !356
  %8 = load i32, ptr %3, align 4, !dbg !357, !tbaa !10
  %9 = load i32, ptr %4, align 4, !dbg !358, !tbaa !10
  %10 = sub nsw i32 32, %9, !dbg !359
  %11 = lshr i32 %8, %10, !dbg !360
  %12 = or i32 %7, %11, !dbg !361
  ret i32 %12, !dbg !362
}

; Function Attrs: nounwind uwtable
define dso_local i32 @hot_loop(i32 noundef %0, i32 noundef %1) #0 !dbg !363 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  store i32 %0, ptr %3, align 4, !tbaa !10
  store i32 %1, ptr %4, align 4, !tbaa !10
  br label %5, !dbg !364

5:                                                ; preds = %9, %2
  %6 = load i32, ptr %4, align 4, !dbg !365, !tbaa !10
  %7 = add i32 %6, -1, !dbg !366
  store i32 %7, ptr %4, align 4, !dbg !367, !tbaa !10
  %8 = icmp ne i32 %6, 0, !dbg !368
  br i1 %8, label %9, label %12, !dbg !369

9:                                                ; preds = %5
  %10 = load i32, ptr %3, align 4, !dbg !370, !tbaa !10
  %11 = call i32 @scramble(i32 noundef %10), !dbg !371
  store i32 %11, ptr %3, align 4, !dbg !372, !tbaa !10
  br label %5, !dbg !364, !llvm.loop !373

12:                                               ; preds = %5
  %13 = load i32, ptr %3, align 4, !dbg !375, !tbaa !10
  ret i32 %13, !dbg !376
}

; Function Attrs: nounwind uwtable
define dso_local i32 @rare_path(i32 noundef %0) #0 !dbg !377 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !10
  %3 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %4 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %5 = xor i32 %3, %4, !dbg !379
  %6 = mul i32 %5, -1640531535, !dbg !379
  %7 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %8 = lshr i32 %7, 13, !dbg !379
  %9 = add i32 %6, %8, !dbg !380
  store i32 %9, ptr %2, align 4, !dbg !381, !tbaa !10
  %10 = load i32, ptr %2, align 4, !dbg !382, !tbaa !10
  store volatile i32 %10, ptr @sink, align 4, !dbg !383, !tbaa !10
  %11 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %12 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %13 = xor i32 %11, %12, !dbg !379
  %14 = mul i32 %13, -1640531535, !dbg !379
  %15 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %16 = lshr i32 %15, 13, !dbg !379
  %17 = add i32 %14, %16, !dbg !384
  store i32 %17, ptr %2, align 4, !dbg !385, !tbaa !10
  %18 = load i32, ptr %2, align 4, !dbg !386, !tbaa !10
  store volatile i32 %18, ptr @sink, align 4, !dbg !387, !tbaa !10
  %19 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %20 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %21 = xor i32 %19, %20, !dbg !379
  %22 = mul i32 %21, -1640531535, !dbg !379
  %23 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %24 = lshr i32 %23, 13, !dbg !379
  %25 = add i32 %22, %24, !dbg !388
  store i32 %25, ptr %2, align 4, !dbg !389, !tbaa !10
  %26 = load i32, ptr %2, align 4, !dbg !390, !tbaa !10
  store volatile i32 %26, ptr @sink, align 4, !dbg !391, !tbaa !10
  %27 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %28 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %29 = xor i32 %27, %28, !dbg !379
  %30 = mul i32 %29, -1640531535, !dbg !379
  %31 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %32 = lshr i32 %31, 13, !dbg !379
  %33 = add i32 %30, %32, !dbg !392
  store i32 %33, ptr %2, align 4, !dbg !393, !tbaa !10
  %34 = load i32, ptr %2, align 4, !dbg !394, !tbaa !10
  store volatile i32 %34, ptr @sink, align 4, !dbg !395, !tbaa !10
  %35 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %36 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %37 = xor i32 %35, %36, !dbg !379
  %38 = mul i32 %37, -1640531535, !dbg !379
  %39 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %40 = lshr i32 %39, 13, !dbg !379
  %41 = add i32 %38, %40, !dbg !396
  store i32 %41, ptr %2, align 4, !dbg !397, !tbaa !10
  %42 = load i32, ptr %2, align 4, !dbg !398, !tbaa !10
  store volatile i32 %42, ptr @sink, align 4, !dbg !399, !tbaa !10
  %43 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %44 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %45 = xor i32 %43, %44, !dbg !379
  %46 = mul i32 %45, -1640531535, !dbg !379
  %47 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %48 = lshr i32 %47, 13, !dbg !379
  %49 = add i32 %46, %48, !dbg !400
  store i32 %49, ptr %2, align 4, !dbg !401, !tbaa !10
  %50 = load i32, ptr %2, align 4, !dbg !402, !tbaa !10
  store volatile i32 %50, ptr @sink, align 4, !dbg !403, !tbaa !10
  %51 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %52 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %53 = xor i32 %51, %52, !dbg !379
  %54 = mul i32 %53, -1640531535, !dbg !379
  %55 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %56 = lshr i32 %55, 13, !dbg !379
  %57 = add i32 %54, %56, !dbg !404
  store i32 %57, ptr %2, align 4, !dbg !405, !tbaa !10
  %58 = load i32, ptr %2, align 4, !dbg !406, !tbaa !10
  store volatile i32 %58, ptr @sink, align 4, !dbg !407, !tbaa !10
  %59 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %60 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %61 = xor i32 %59, %60, !dbg !379
  %62 = mul i32 %61, -1640531535, !dbg !379
  %63 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %64 = lshr i32 %63, 13, !dbg !379
  %65 = add i32 %62, %64, !dbg !408
  store i32 %65, ptr %2, align 4, !dbg !409, !tbaa !10
  %66 = load i32, ptr %2, align 4, !dbg !410, !tbaa !10
  store volatile i32 %66, ptr @sink, align 4, !dbg !411, !tbaa !10
  %67 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %68 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %69 = xor i32 %67, %68, !dbg !379
  %70 = mul i32 %69, -1640531535, !dbg !379
  %71 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %72 = lshr i32 %71, 13, !dbg !379
  %73 = add i32 %70, %72, !dbg !412
  store i32 %73, ptr %2, align 4, !dbg !413, !tbaa !10
  %74 = load i32, ptr %2, align 4, !dbg !414, !tbaa !10
  store volatile i32 %74, ptr @sink, align 4, !dbg !415, !tbaa !10
  %75 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %76 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %77 = xor i32 %75, %76, !dbg !379
  %78 = mul i32 %77, -1640531535, !dbg !379
  %79 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %80 = lshr i32 %79, 13, !dbg !379
  %81 = add i32 %78, %80, !dbg !416
  store i32 %81, ptr %2, align 4, !dbg !417, !tbaa !10
  %82 = load i32, ptr %2, align 4, !dbg !418, !tbaa !10
  store volatile i32 %82, ptr @sink, align 4, !dbg !419, !tbaa !10
  %83 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %84 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %85 = xor i32 %83, %84, !dbg !379
  %86 = mul i32 %85, -1640531535, !dbg !379
  %87 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %88 = lshr i32 %87, 13, !dbg !379
  %89 = add i32 %86, %88, !dbg !420
  store i32 %89, ptr %2, align 4, !dbg !421, !tbaa !10
  %90 = load i32, ptr %2, align 4, !dbg !422, !tbaa !10
  store volatile i32 %90, ptr @sink, align 4, !dbg !423, !tbaa !10
  %91 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %92 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %93 = xor i32 %91, %92, !dbg !379
  %94 = mul i32 %93, -1640531535, !dbg !379
  %95 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %96 = lshr i32 %95, 13, !dbg !379
  %97 = add i32 %94, %96, !dbg !424
  store i32 %97, ptr %2, align 4, !dbg !425, !tbaa !10
  %98 = load i32, ptr %2, align 4, !dbg !426, !tbaa !10
  store volatile i32 %98, ptr @sink, align 4, !dbg !427, !tbaa !10
  %99 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %100 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %101 = xor i32 %99, %100, !dbg !379
  %102 = mul i32 %101, -1640531535, !dbg !379
  %103 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %104 = lshr i32 %103, 13, !dbg !379
  %105 = add i32 %102, %104, !dbg !428
  store i32 %105, ptr %2, align 4, !dbg !429, !tbaa !10
  %106 = load i32, ptr %2, align 4, !dbg !430, !tbaa !10
  store volatile i32 %106, ptr @sink, align 4, !dbg !431, !tbaa !10
  %107 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %108 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %109 = xor i32 %107, %108, !dbg !379
  %110 = mul i32 %109, -1640531535, !dbg !379
  %111 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %112 = lshr i32 %111, 13, !dbg !379
  %113 = add i32 %110, %112, !dbg !432
  store i32 %113, ptr %2, align 4, !dbg !433, !tbaa !10
  %114 = load i32, ptr %2, align 4, !dbg !434, !tbaa !10
  store volatile i32 %114, ptr @sink, align 4, !dbg !435, !tbaa !10
  %115 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %116 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %117 = xor i32 %115, %116, !dbg !379
  %118 = mul i32 %117, -1640531535, !dbg !379
  %119 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %120 = lshr i32 %119, 13, !dbg !379
  %121 = add i32 %118, %120, !dbg !436
  store i32 %121, ptr %2, align 4, !dbg !437, !tbaa !10
  %122 = load i32, ptr %2, align 4, !dbg !438, !tbaa !10
  store volatile i32 %122, ptr @sink, align 4, !dbg !439, !tbaa !10
  %123 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %124 = load volatile i32, ptr @sink, align 4, !dbg !379, !tbaa !10
  %125 = xor i32 %123, %124, !dbg !379
  %126 = mul i32 %125, -1640531535, !dbg !379
  %127 = load i32, ptr %2, align 4, !dbg !378, !tbaa !10
  %128 = lshr i32 %127, 13, !dbg !379
  %129 = add i32 %126, %128, !dbg !440
  store i32 %129, ptr %2, align 4, !dbg !441, !tbaa !10
  %130 = load i32, ptr %2, align 4, !dbg !442, !tbaa !10
  store volatile i32 %130, ptr @sink, align 4, !dbg !443, !tbaa !10
  %131 = load i32, ptr %2, align 4, !dbg !444, !tbaa !10
  %132 = call i32 @scramble(i32 noundef %131), !dbg !445
  %133 = add i32 %132, 1, !dbg !446
  ret i32 %133, !dbg !447
}

; Function Attrs: nounwind uwtable
define dso_local i32 @tree_sum(i32 noundef %0, i32 noundef %1) #0 !dbg !448 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  %7 = alloca i32, align 4
  store i32 %0, ptr %4, align 4, !tbaa !10
  store i32 %1, ptr %5, align 4, !tbaa !10
  %8 = load i32, ptr %5, align 4, !dbg !449, !tbaa !10
  %9 = icmp eq i32 %8, 0, !dbg !450
  br i1 %9, label %10, label %13, !dbg !451

10:                                               ; preds = %2
  %11 = load i32, ptr %4, align 4, !dbg !452, !tbaa !10
  %12 = call i32 @_ZL6rotateji.__uniq.104245200571041449201233607157578013261(i32 noundef %11, i32 noundef 3) #7, !dbg !453
  store i32 %12, ptr %3, align 4, !dbg !454
  br label %29, !dbg !454

13:                                               ; preds = %2
  call void @llvm.lifetime.start.p0(ptr %6) #6, !dbg !455
  %14 = load i32, ptr %4, align 4, !dbg !456, !tbaa !10
  %15 = mul i32 2, %14, !dbg !457
  %16 = load i32, ptr %5, align 4, !dbg !458, !tbaa !10
  %17 = sub nsw i32 %16, 1, !dbg !459
  %18 = call i32 @tree_sum(i32 noundef %15, i32 noundef %17), !dbg !460
  store i32 %18, ptr %6, align 4, !dbg !461, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr %7) #6, !dbg !462
  %19 = load i32, ptr %4, align 4, !dbg !463, !tbaa !10
  %20 = mul i32 2, %19, !dbg !464
  %21 = add i32 %20, 1, !dbg !465
  %22 = load i32, ptr %5, align 4, !dbg !466, !tbaa !10
  %23 = sub nsw i32 %22, 1, !dbg !467
  %24 = call i32 @tree_sum(i32 noundef %21, i32 noundef %23), !dbg !468
  store i32 %24, ptr %7, align 4, !dbg !469, !tbaa !10
  %25 = load i32, ptr %6, align 4, !dbg !470, !tbaa !10
  %26 = mul i32 %25, 3, !dbg !471
  %27 = load i32, ptr %7, align 4, !dbg !472, !tbaa !10
  %28 = xor i32 %26, %27, !dbg !473
  store i32 %28, ptr %3, align 4, !dbg !474
  call void @llvm.lifetime.end.p0(ptr %7) #6, !dbg !475
  call void @llvm.lifetime.end.p0(ptr %6) #6, !dbg !475
  br label %29

29:                                               ; preds = %13, %10
  %30 = load i32, ptr %3, align 4, !dbg !476
  ret i32 %30, !dbg !477
}

; Function Attrs: nounwind uwtable
define dso_local i32 @is_even(i32 noundef %0) #0 !dbg !478 {
  %2 = alloca i32, align 4
  %3 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr %3) #6, !dbg !479
  %4 = load i32, ptr %2, align 4, !dbg !480, !tbaa !10
  store i32 %4, ptr %3, align 4, !dbg !481, !tbaa !10
  %5 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %6 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %7 = xor i32 %5, %6, !dbg !483
  %8 = mul i32 %7, -1640531535, !dbg !483
  %9 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %10 = lshr i32 %9, 13, !dbg !483
  %11 = add i32 %8, %10, !dbg !484
  store i32 %11, ptr %3, align 4, !dbg !485, !tbaa !10
  %12 = load i32, ptr %3, align 4, !dbg !486, !tbaa !10
  store volatile i32 %12, ptr @sink, align 4, !dbg !487, !tbaa !10
  %13 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %14 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %15 = xor i32 %13, %14, !dbg !483
  %16 = mul i32 %15, -1640531535, !dbg !483
  %17 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %18 = lshr i32 %17, 13, !dbg !483
  %19 = add i32 %16, %18, !dbg !488
  store i32 %19, ptr %3, align 4, !dbg !489, !tbaa !10
  %20 = load i32, ptr %3, align 4, !dbg !490, !tbaa !10
  store volatile i32 %20, ptr @sink, align 4, !dbg !491, !tbaa !10
  %21 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %22 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %23 = xor i32 %21, %22, !dbg !483
  %24 = mul i32 %23, -1640531535, !dbg !483
  %25 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %26 = lshr i32 %25, 13, !dbg !483
  %27 = add i32 %24, %26, !dbg !492
  store i32 %27, ptr %3, align 4, !dbg !493, !tbaa !10
  %28 = load i32, ptr %3, align 4, !dbg !494, !tbaa !10
  store volatile i32 %28, ptr @sink, align 4, !dbg !495, !tbaa !10
  %29 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %30 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %31 = xor i32 %29, %30, !dbg !483
  %32 = mul i32 %31, -1640531535, !dbg !483
  %33 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %34 = lshr i32 %33, 13, !dbg !483
  %35 = add i32 %32, %34, !dbg !496
  store i32 %35, ptr %3, align 4, !dbg !497, !tbaa !10
  %36 = load i32, ptr %3, align 4, !dbg !498, !tbaa !10
  store volatile i32 %36, ptr @sink, align 4, !dbg !499, !tbaa !10
  %37 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %38 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %39 = xor i32 %37, %38, !dbg !483
  %40 = mul i32 %39, -1640531535, !dbg !483
  %41 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %42 = lshr i32 %41, 13, !dbg !483
  %43 = add i32 %40, %42, !dbg !500
  store i32 %43, ptr %3, align 4, !dbg !501, !tbaa !10
  %44 = load i32, ptr %3, align 4, !dbg !502, !tbaa !10
  store volatile i32 %44, ptr @sink, align 4, !dbg !503, !tbaa !10
  %45 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %46 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %47 = xor i32 %45, %46, !dbg !483
  %48 = mul i32 %47, -1640531535, !dbg !483
  %49 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %50 = lshr i32 %49, 13, !dbg !483
  %51 = add i32 %48, %50, !dbg !504
  store i32 %51, ptr %3, align 4, !dbg !505, !tbaa !10
  %52 = load i32, ptr %3, align 4, !dbg !506, !tbaa !10
  store volatile i32 %52, ptr @sink, align 4, !dbg !507, !tbaa !10
  %53 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %54 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %55 = xor i32 %53, %54, !dbg !483
  %56 = mul i32 %55, -1640531535, !dbg !483
  %57 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %58 = lshr i32 %57, 13, !dbg !483
  %59 = add i32 %56, %58, !dbg !508
  store i32 %59, ptr %3, align 4, !dbg !509, !tbaa !10
  %60 = load i32, ptr %3, align 4, !dbg !510, !tbaa !10
  store volatile i32 %60, ptr @sink, align 4, !dbg !511, !tbaa !10
  %61 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %62 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %63 = xor i32 %61, %62, !dbg !483
  %64 = mul i32 %63, -1640531535, !dbg !483
  %65 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %66 = lshr i32 %65, 13, !dbg !483
  %67 = add i32 %64, %66, !dbg !512
  store i32 %67, ptr %3, align 4, !dbg !513, !tbaa !10
  %68 = load i32, ptr %3, align 4, !dbg !514, !tbaa !10
  store volatile i32 %68, ptr @sink, align 4, !dbg !515, !tbaa !10
  %69 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %70 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %71 = xor i32 %69, %70, !dbg !483
  %72 = mul i32 %71, -1640531535, !dbg !483
  %73 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %74 = lshr i32 %73, 13, !dbg !483
  %75 = add i32 %72, %74, !dbg !516
  store i32 %75, ptr %3, align 4, !dbg !517, !tbaa !10
  %76 = load i32, ptr %3, align 4, !dbg !518, !tbaa !10
  store volatile i32 %76, ptr @sink, align 4, !dbg !519, !tbaa !10
  %77 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %78 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %79 = xor i32 %77, %78, !dbg !483
  %80 = mul i32 %79, -1640531535, !dbg !483
  %81 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %82 = lshr i32 %81, 13, !dbg !483
  %83 = add i32 %80, %82, !dbg !520
  store i32 %83, ptr %3, align 4, !dbg !521, !tbaa !10
  %84 = load i32, ptr %3, align 4, !dbg !522, !tbaa !10
  store volatile i32 %84, ptr @sink, align 4, !dbg !523, !tbaa !10
  %85 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %86 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %87 = xor i32 %85, %86, !dbg !483
  %88 = mul i32 %87, -1640531535, !dbg !483
  %89 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %90 = lshr i32 %89, 13, !dbg !483
  %91 = add i32 %88, %90, !dbg !524
  store i32 %91, ptr %3, align 4, !dbg !525, !tbaa !10
  %92 = load i32, ptr %3, align 4, !dbg !526, !tbaa !10
  store volatile i32 %92, ptr @sink, align 4, !dbg !527, !tbaa !10
  %93 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %94 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %95 = xor i32 %93, %94, !dbg !483
  %96 = mul i32 %95, -1640531535, !dbg !483
  %97 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %98 = lshr i32 %97, 13, !dbg !483
  %99 = add i32 %96, %98, !dbg !528
  store i32 %99, ptr %3, align 4, !dbg !529, !tbaa !10
  %100 = load i32, ptr %3, align 4, !dbg !530, !tbaa !10
  store volatile i32 %100, ptr @sink, align 4, !dbg !531, !tbaa !10
  %101 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %102 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %103 = xor i32 %101, %102, !dbg !483
  %104 = mul i32 %103, -1640531535, !dbg !483
  %105 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %106 = lshr i32 %105, 13, !dbg !483
  %107 = add i32 %104, %106, !dbg !532
  store i32 %107, ptr %3, align 4, !dbg !533, !tbaa !10
  %108 = load i32, ptr %3, align 4, !dbg !534, !tbaa !10
  store volatile i32 %108, ptr @sink, align 4, !dbg !535, !tbaa !10
  %109 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %110 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %111 = xor i32 %109, %110, !dbg !483
  %112 = mul i32 %111, -1640531535, !dbg !483
  %113 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %114 = lshr i32 %113, 13, !dbg !483
  %115 = add i32 %112, %114, !dbg !536
  store i32 %115, ptr %3, align 4, !dbg !537, !tbaa !10
  %116 = load i32, ptr %3, align 4, !dbg !538, !tbaa !10
  store volatile i32 %116, ptr @sink, align 4, !dbg !539, !tbaa !10
  %117 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %118 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %119 = xor i32 %117, %118, !dbg !483
  %120 = mul i32 %119, -1640531535, !dbg !483
  %121 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %122 = lshr i32 %121, 13, !dbg !483
  %123 = add i32 %120, %122, !dbg !540
  store i32 %123, ptr %3, align 4, !dbg !541, !tbaa !10
  %124 = load i32, ptr %3, align 4, !dbg !542, !tbaa !10
  store volatile i32 %124, ptr @sink, align 4, !dbg !543, !tbaa !10
  %125 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %126 = load volatile i32, ptr @sink, align 4, !dbg !483, !tbaa !10
  %127 = xor i32 %125, %126, !dbg !483
  %128 = mul i32 %127, -1640531535, !dbg !483
  %129 = load i32, ptr %3, align 4, !dbg !482, !tbaa !10
  %130 = lshr i32 %129, 13, !dbg !483
  %131 = add i32 %128, %130, !dbg !544
  store i32 %131, ptr %3, align 4, !dbg !545, !tbaa !10
  %132 = load i32, ptr %3, align 4, !dbg !546, !tbaa !10
  store volatile i32 %132, ptr @sink, align 4, !dbg !547, !tbaa !10
  %133 = load i32, ptr %2, align 4, !dbg !548, !tbaa !10
  %134 = icmp eq i32 %133, 0, !dbg !549
  br i1 %134, label %135, label %136, !dbg !550

135:                                              ; preds = %1
  br label %140, !dbg !548

136:                                              ; preds = %1
  %137 = load i32, ptr %2, align 4, !dbg !551, !tbaa !10
  %138 = sub i32 %137, 1, !dbg !552
  %139 = call i32 @is_odd(i32 noundef %138), !dbg !553
  br label %140, !dbg !548

140:                                              ; preds = %136, %135
  %141 = phi i32 [ 1, %135 ], [ %139, %136 ], !dbg !554
  call void @llvm.lifetime.end.p0(ptr %3) #6, !dbg !555
  ret i32 %141, !dbg !556
}

; Function Attrs: nounwind uwtable
define dso_local i32 @is_odd(i32 noundef %0) #0 !dbg !557 {
  %2 = alloca i32, align 4
  %3 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr %3) #6, !dbg !558
  %4 = load i32, ptr %2, align 4, !dbg !559, !tbaa !10
  store i32 %4, ptr %3, align 4, !dbg !560, !tbaa !10
  %5 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %6 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %7 = xor i32 %5, %6, !dbg !562
  %8 = mul i32 %7, -1640531535, !dbg !562
  %9 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %10 = lshr i32 %9, 13, !dbg !562
  %11 = add i32 %8, %10, !dbg !563
  store i32 %11, ptr %3, align 4, !dbg !564, !tbaa !10
  %12 = load i32, ptr %3, align 4, !dbg !565, !tbaa !10
  store volatile i32 %12, ptr @sink, align 4, !dbg !566, !tbaa !10
  %13 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %14 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %15 = xor i32 %13, %14, !dbg !562
  %16 = mul i32 %15, -1640531535, !dbg !562
  %17 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %18 = lshr i32 %17, 13, !dbg !562
  %19 = add i32 %16, %18, !dbg !567
  store i32 %19, ptr %3, align 4, !dbg !568, !tbaa !10
  %20 = load i32, ptr %3, align 4, !dbg !569, !tbaa !10
  store volatile i32 %20, ptr @sink, align 4, !dbg !570, !tbaa !10
  %21 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %22 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %23 = xor i32 %21, %22, !dbg !562
  %24 = mul i32 %23, -1640531535, !dbg !562
  %25 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %26 = lshr i32 %25, 13, !dbg !562
  %27 = add i32 %24, %26, !dbg !571
  store i32 %27, ptr %3, align 4, !dbg !572, !tbaa !10
  %28 = load i32, ptr %3, align 4, !dbg !573, !tbaa !10
  store volatile i32 %28, ptr @sink, align 4, !dbg !574, !tbaa !10
  %29 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %30 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %31 = xor i32 %29, %30, !dbg !562
  %32 = mul i32 %31, -1640531535, !dbg !562
  %33 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %34 = lshr i32 %33, 13, !dbg !562
  %35 = add i32 %32, %34, !dbg !575
  store i32 %35, ptr %3, align 4, !dbg !576, !tbaa !10
  %36 = load i32, ptr %3, align 4, !dbg !577, !tbaa !10
  store volatile i32 %36, ptr @sink, align 4, !dbg !578, !tbaa !10
  %37 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %38 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %39 = xor i32 %37, %38, !dbg !562
  %40 = mul i32 %39, -1640531535, !dbg !562
  %41 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %42 = lshr i32 %41, 13, !dbg !562
  %43 = add i32 %40, %42, !dbg !579
  store i32 %43, ptr %3, align 4, !dbg !580, !tbaa !10
  %44 = load i32, ptr %3, align 4, !dbg !581, !tbaa !10
  store volatile i32 %44, ptr @sink, align 4, !dbg !582, !tbaa !10
  %45 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %46 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %47 = xor i32 %45, %46, !dbg !562
  %48 = mul i32 %47, -1640531535, !dbg !562
  %49 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %50 = lshr i32 %49, 13, !dbg !562
  %51 = add i32 %48, %50, !dbg !583
  store i32 %51, ptr %3, align 4, !dbg !584, !tbaa !10
  %52 = load i32, ptr %3, align 4, !dbg !585, !tbaa !10
  store volatile i32 %52, ptr @sink, align 4, !dbg !586, !tbaa !10
  %53 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %54 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %55 = xor i32 %53, %54, !dbg !562
  %56 = mul i32 %55, -1640531535, !dbg !562
  %57 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %58 = lshr i32 %57, 13, !dbg !562
  %59 = add i32 %56, %58, !dbg !587
  store i32 %59, ptr %3, align 4, !dbg !588, !tbaa !10
  %60 = load i32, ptr %3, align 4, !dbg !589, !tbaa !10
  store volatile i32 %60, ptr @sink, align 4, !dbg !590, !tbaa !10
  %61 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %62 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %63 = xor i32 %61, %62, !dbg !562
  %64 = mul i32 %63, -1640531535, !dbg !562
  %65 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %66 = lshr i32 %65, 13, !dbg !562
  %67 = add i32 %64, %66, !dbg !591
  store i32 %67, ptr %3, align 4, !dbg !592, !tbaa !10
  %68 = load i32, ptr %3, align 4, !dbg !593, !tbaa !10
  store volatile i32 %68, ptr @sink, align 4, !dbg !594, !tbaa !10
  %69 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %70 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %71 = xor i32 %69, %70, !dbg !562
  %72 = mul i32 %71, -1640531535, !dbg !562
  %73 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %74 = lshr i32 %73, 13, !dbg !562
  %75 = add i32 %72, %74, !dbg !595
  store i32 %75, ptr %3, align 4, !dbg !596, !tbaa !10
  %76 = load i32, ptr %3, align 4, !dbg !597, !tbaa !10
  store volatile i32 %76, ptr @sink, align 4, !dbg !598, !tbaa !10
  %77 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %78 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %79 = xor i32 %77, %78, !dbg !562
  %80 = mul i32 %79, -1640531535, !dbg !562
  %81 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %82 = lshr i32 %81, 13, !dbg !562
  %83 = add i32 %80, %82, !dbg !599
  store i32 %83, ptr %3, align 4, !dbg !600, !tbaa !10
  %84 = load i32, ptr %3, align 4, !dbg !601, !tbaa !10
  store volatile i32 %84, ptr @sink, align 4, !dbg !602, !tbaa !10
  %85 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %86 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %87 = xor i32 %85, %86, !dbg !562
  %88 = mul i32 %87, -1640531535, !dbg !562
  %89 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %90 = lshr i32 %89, 13, !dbg !562
  %91 = add i32 %88, %90, !dbg !603
  store i32 %91, ptr %3, align 4, !dbg !604, !tbaa !10
  %92 = load i32, ptr %3, align 4, !dbg !605, !tbaa !10
  store volatile i32 %92, ptr @sink, align 4, !dbg !606, !tbaa !10
  %93 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %94 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %95 = xor i32 %93, %94, !dbg !562
  %96 = mul i32 %95, -1640531535, !dbg !562
  %97 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %98 = lshr i32 %97, 13, !dbg !562
  %99 = add i32 %96, %98, !dbg !607
  store i32 %99, ptr %3, align 4, !dbg !608, !tbaa !10
  %100 = load i32, ptr %3, align 4, !dbg !609, !tbaa !10
  store volatile i32 %100, ptr @sink, align 4, !dbg !610, !tbaa !10
  %101 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %102 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %103 = xor i32 %101, %102, !dbg !562
  %104 = mul i32 %103, -1640531535, !dbg !562
  %105 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %106 = lshr i32 %105, 13, !dbg !562
  %107 = add i32 %104, %106, !dbg !611
  store i32 %107, ptr %3, align 4, !dbg !612, !tbaa !10
  %108 = load i32, ptr %3, align 4, !dbg !613, !tbaa !10
  store volatile i32 %108, ptr @sink, align 4, !dbg !614, !tbaa !10
  %109 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %110 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %111 = xor i32 %109, %110, !dbg !562
  %112 = mul i32 %111, -1640531535, !dbg !562
  %113 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %114 = lshr i32 %113, 13, !dbg !562
  %115 = add i32 %112, %114, !dbg !615
  store i32 %115, ptr %3, align 4, !dbg !616, !tbaa !10
  %116 = load i32, ptr %3, align 4, !dbg !617, !tbaa !10
  store volatile i32 %116, ptr @sink, align 4, !dbg !618, !tbaa !10
  %117 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %118 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %119 = xor i32 %117, %118, !dbg !562
  %120 = mul i32 %119, -1640531535, !dbg !562
  %121 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %122 = lshr i32 %121, 13, !dbg !562
  %123 = add i32 %120, %122, !dbg !619
  store i32 %123, ptr %3, align 4, !dbg !620, !tbaa !10
  %124 = load i32, ptr %3, align 4, !dbg !621, !tbaa !10
  store volatile i32 %124, ptr @sink, align 4, !dbg !622, !tbaa !10
  %125 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %126 = load volatile i32, ptr @sink, align 4, !dbg !562, !tbaa !10
  %127 = xor i32 %125, %126, !dbg !562
  %128 = mul i32 %127, -1640531535, !dbg !562
  %129 = load i32, ptr %3, align 4, !dbg !561, !tbaa !10
  %130 = lshr i32 %129, 13, !dbg !562
  %131 = add i32 %128, %130, !dbg !623
  store i32 %131, ptr %3, align 4, !dbg !624, !tbaa !10
  %132 = load i32, ptr %3, align 4, !dbg !625, !tbaa !10
  store volatile i32 %132, ptr @sink, align 4, !dbg !626, !tbaa !10
  %133 = load i32, ptr %2, align 4, !dbg !627, !tbaa !10
  %134 = icmp eq i32 %133, 0, !dbg !628
  br i1 %134, label %135, label %136, !dbg !629

135:                                              ; preds = %1
  br label %140, !dbg !627

136:                                              ; preds = %1
  %137 = load i32, ptr %2, align 4, !dbg !630, !tbaa !10
  %138 = sub i32 %137, 1, !dbg !631
  %139 = call i32 @is_even(i32 noundef %138), !dbg !632
  br label %140, !dbg !627

140:                                              ; preds = %136, %135
  %141 = phi i32 [ 0, %135 ], [ %139, %136 ], !dbg !633
  call void @llvm.lifetime.end.p0(ptr %3) #6, !dbg !634
  ret i32 %141, !dbg !635
}

; Function Attrs: nounwind uwtable
define dso_local i32 @op_hot(i32 noundef %0) #0 !dbg !636 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !10
  %3 = load i32, ptr %2, align 4, !dbg !637, !tbaa !10
  %4 = mul i32 %3, 5, !dbg !638
  %5 = add i32 %4, 1, !dbg !639
  ret i32 %5, !dbg !640
}

; Function Attrs: nounwind uwtable
define dso_local i32 @op_warm(i32 noundef %0) #0 !dbg !641 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !10
  %3 = load i32, ptr %2, align 4, !dbg !642, !tbaa !10
  %4 = call i32 @_ZL6rotateji.__uniq.104245200571041449201233607157578013261(i32 noundef %3, i32 noundef 11) #7, !dbg !643
  %5 = xor i32 %4, 1540483477, !dbg !644
  ret i32 %5, !dbg !645
}

; Function Attrs: nounwind uwtable
define dso_local i32 @op_rare(i32 noundef %0) #0 !dbg !646 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !10
  %3 = load i32, ptr %2, align 4, !dbg !647, !tbaa !10
  %4 = udiv i32 %3, 7, !dbg !648
  %5 = add i32 %4, 3, !dbg !649
  ret i32 %5, !dbg !650
}

; Function Attrs: nounwind uwtable
define dso_local i32 @dispatch(i32 noundef %0, i32 noundef %1) #0 !dbg !651 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  store i32 %0, ptr %3, align 4, !tbaa !10
  store i32 %1, ptr %4, align 4, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr %5) #6, !dbg !652
  store i32 0, ptr %5, align 4, !dbg !653, !tbaa !10
  br label %7, !dbg !652

7:                                                ; preds = %29, %2
  %8 = load i32, ptr %5, align 4, !dbg !654, !tbaa !10
  %9 = load i32, ptr %4, align 4, !dbg !655, !tbaa !10
  %10 = icmp ult i32 %8, %9, !dbg !656
  br i1 %10, label %12, label %11, !dbg !657

11:                                               ; preds = %7
  call void @llvm.lifetime.end.p0(ptr %5) #6, !dbg !658
  br label %32

12:                                               ; preds = %7
  call void @llvm.lifetime.start.p0(ptr %6) #6, !dbg !659
  %13 = load i32, ptr %5, align 4, !dbg !660, !tbaa !10
  %14 = load i32, ptr %4, align 4, !dbg !661, !tbaa !10
  %15 = add i32 %13, %14, !dbg !662
  %16 = urem i32 %15, 16, !dbg !663
  store i32 %16, ptr %6, align 4, !dbg !664, !tbaa !10
  %17 = load i32, ptr %6, align 4, !dbg !665, !tbaa !10
  %18 = icmp uge i32 %17, 10, !dbg !666
  %19 = zext i1 %18 to i32, !dbg !666
  %20 = load i32, ptr %6, align 4, !dbg !667, !tbaa !10
  %21 = icmp eq i32 %20, 15, !dbg !668
  %22 = zext i1 %21 to i32, !dbg !668
  %23 = add nsw i32 %19, %22, !dbg !669
  %24 = sext i32 %23 to i64, !dbg !670
  %25 = getelementptr inbounds [3 x ptr], ptr @operations, i64 0, i64 %24, !dbg !670
  %26 = load ptr, ptr %25, align 8, !dbg !670, !tbaa !671
  %27 = load i32, ptr %3, align 4, !dbg !673, !tbaa !10
  %28 = call i32 %26(i32 noundef %27), !dbg !674
  store i32 %28, ptr %3, align 4, !dbg !675, !tbaa !10
  call void @llvm.lifetime.end.p0(ptr %6) #6, !dbg !676
  br label %29, !dbg !677

29:                                               ; preds = %12
  %30 = load i32, ptr %5, align 4, !dbg !678, !tbaa !10
  %31 = add i32 %30, 1, !dbg !679
  store i32 %31, ptr %5, align 4, !dbg !680, !tbaa !10
  br label %7, !dbg !658, !llvm.loop !681

32:                                               ; preds = %11
  %33 = load i32, ptr %3, align 4, !dbg !682, !tbaa !10
  ret i32 %33, !dbg !683
}

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @pinned(i32 noundef %0) #3 !dbg !684 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !10
  %3 = load i32, ptr %2, align 4, !dbg !685, !tbaa !10
  %4 = mul i32 %3, 9, !dbg !686
  %5 = load volatile i32, ptr @sink, align 4, !dbg !687, !tbaa !10
  %6 = add i32 %4, %5, !dbg !688
  ret i32 %6, !dbg !689
}

; Function Attrs: nounwind uwtable
define dso_local i32 @bulky(i32 noundef %0) #0 !dbg !690 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !10
  %3 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %4 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %5 = xor i32 %3, %4, !dbg !692
  %6 = mul i32 %5, -1640531535, !dbg !692
  %7 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %8 = lshr i32 %7, 13, !dbg !692
  %9 = add i32 %6, %8, !dbg !693
  store i32 %9, ptr %2, align 4, !dbg !694, !tbaa !10
  %10 = load i32, ptr %2, align 4, !dbg !695, !tbaa !10
  store volatile i32 %10, ptr @sink, align 4, !dbg !696, !tbaa !10
  %11 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %12 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %13 = xor i32 %11, %12, !dbg !692
  %14 = mul i32 %13, -1640531535, !dbg !692
  %15 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %16 = lshr i32 %15, 13, !dbg !692
  %17 = add i32 %14, %16, !dbg !697
  store i32 %17, ptr %2, align 4, !dbg !698, !tbaa !10
  %18 = load i32, ptr %2, align 4, !dbg !699, !tbaa !10
  store volatile i32 %18, ptr @sink, align 4, !dbg !700, !tbaa !10
  %19 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %20 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %21 = xor i32 %19, %20, !dbg !692
  %22 = mul i32 %21, -1640531535, !dbg !692
  %23 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %24 = lshr i32 %23, 13, !dbg !692
  %25 = add i32 %22, %24, !dbg !701
  store i32 %25, ptr %2, align 4, !dbg !702, !tbaa !10
  %26 = load i32, ptr %2, align 4, !dbg !703, !tbaa !10
  store volatile i32 %26, ptr @sink, align 4, !dbg !704, !tbaa !10
  %27 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %28 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %29 = xor i32 %27, %28, !dbg !692
  %30 = mul i32 %29, -1640531535, !dbg !692
  %31 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %32 = lshr i32 %31, 13, !dbg !692
  %33 = add i32 %30, %32, !dbg !705
  store i32 %33, ptr %2, align 4, !dbg !706, !tbaa !10
  %34 = load i32, ptr %2, align 4, !dbg !707, !tbaa !10
  store volatile i32 %34, ptr @sink, align 4, !dbg !708, !tbaa !10
  %35 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %36 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %37 = xor i32 %35, %36, !dbg !692
  %38 = mul i32 %37, -1640531535, !dbg !692
  %39 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %40 = lshr i32 %39, 13, !dbg !692
  %41 = add i32 %38, %40, !dbg !709
  store i32 %41, ptr %2, align 4, !dbg !710, !tbaa !10
  %42 = load i32, ptr %2, align 4, !dbg !711, !tbaa !10
  store volatile i32 %42, ptr @sink, align 4, !dbg !712, !tbaa !10
  %43 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %44 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %45 = xor i32 %43, %44, !dbg !692
  %46 = mul i32 %45, -1640531535, !dbg !692
  %47 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %48 = lshr i32 %47, 13, !dbg !692
  %49 = add i32 %46, %48, !dbg !713
  store i32 %49, ptr %2, align 4, !dbg !714, !tbaa !10
  %50 = load i32, ptr %2, align 4, !dbg !715, !tbaa !10
  store volatile i32 %50, ptr @sink, align 4, !dbg !716, !tbaa !10
  %51 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %52 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %53 = xor i32 %51, %52, !dbg !692
  %54 = mul i32 %53, -1640531535, !dbg !692
  %55 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %56 = lshr i32 %55, 13, !dbg !692
  %57 = add i32 %54, %56, !dbg !717
  store i32 %57, ptr %2, align 4, !dbg !718, !tbaa !10
  %58 = load i32, ptr %2, align 4, !dbg !719, !tbaa !10
  store volatile i32 %58, ptr @sink, align 4, !dbg !720, !tbaa !10
  %59 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %60 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %61 = xor i32 %59, %60, !dbg !692
  %62 = mul i32 %61, -1640531535, !dbg !692
  %63 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %64 = lshr i32 %63, 13, !dbg !692
  %65 = add i32 %62, %64, !dbg !721
  store i32 %65, ptr %2, align 4, !dbg !722, !tbaa !10
  %66 = load i32, ptr %2, align 4, !dbg !723, !tbaa !10
  store volatile i32 %66, ptr @sink, align 4, !dbg !724, !tbaa !10
  %67 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %68 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %69 = xor i32 %67, %68, !dbg !692
  %70 = mul i32 %69, -1640531535, !dbg !692
  %71 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %72 = lshr i32 %71, 13, !dbg !692
  %73 = add i32 %70, %72, !dbg !725
  store i32 %73, ptr %2, align 4, !dbg !726, !tbaa !10
  %74 = load i32, ptr %2, align 4, !dbg !727, !tbaa !10
  store volatile i32 %74, ptr @sink, align 4, !dbg !728, !tbaa !10
  %75 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %76 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %77 = xor i32 %75, %76, !dbg !692
  %78 = mul i32 %77, -1640531535, !dbg !692
  %79 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %80 = lshr i32 %79, 13, !dbg !692
  %81 = add i32 %78, %80, !dbg !729
  store i32 %81, ptr %2, align 4, !dbg !730, !tbaa !10
  %82 = load i32, ptr %2, align 4, !dbg !731, !tbaa !10
  store volatile i32 %82, ptr @sink, align 4, !dbg !732, !tbaa !10
  %83 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %84 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %85 = xor i32 %83, %84, !dbg !692
  %86 = mul i32 %85, -1640531535, !dbg !692
  %87 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %88 = lshr i32 %87, 13, !dbg !692
  %89 = add i32 %86, %88, !dbg !733
  store i32 %89, ptr %2, align 4, !dbg !734, !tbaa !10
  %90 = load i32, ptr %2, align 4, !dbg !735, !tbaa !10
  store volatile i32 %90, ptr @sink, align 4, !dbg !736, !tbaa !10
  %91 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %92 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %93 = xor i32 %91, %92, !dbg !692
  %94 = mul i32 %93, -1640531535, !dbg !692
  %95 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %96 = lshr i32 %95, 13, !dbg !692
  %97 = add i32 %94, %96, !dbg !737
  store i32 %97, ptr %2, align 4, !dbg !738, !tbaa !10
  %98 = load i32, ptr %2, align 4, !dbg !739, !tbaa !10
  store volatile i32 %98, ptr @sink, align 4, !dbg !740, !tbaa !10
  %99 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %100 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %101 = xor i32 %99, %100, !dbg !692
  %102 = mul i32 %101, -1640531535, !dbg !692
  %103 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %104 = lshr i32 %103, 13, !dbg !692
  %105 = add i32 %102, %104, !dbg !741
  store i32 %105, ptr %2, align 4, !dbg !742, !tbaa !10
  %106 = load i32, ptr %2, align 4, !dbg !743, !tbaa !10
  store volatile i32 %106, ptr @sink, align 4, !dbg !744, !tbaa !10
  %107 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %108 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %109 = xor i32 %107, %108, !dbg !692
  %110 = mul i32 %109, -1640531535, !dbg !692
  %111 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %112 = lshr i32 %111, 13, !dbg !692
  %113 = add i32 %110, %112, !dbg !745
  store i32 %113, ptr %2, align 4, !dbg !746, !tbaa !10
  %114 = load i32, ptr %2, align 4, !dbg !747, !tbaa !10
  store volatile i32 %114, ptr @sink, align 4, !dbg !748, !tbaa !10
  %115 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %116 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %117 = xor i32 %115, %116, !dbg !692
  %118 = mul i32 %117, -1640531535, !dbg !692
  %119 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %120 = lshr i32 %119, 13, !dbg !692
  %121 = add i32 %118, %120, !dbg !749
  store i32 %121, ptr %2, align 4, !dbg !750, !tbaa !10
  %122 = load i32, ptr %2, align 4, !dbg !751, !tbaa !10
  store volatile i32 %122, ptr @sink, align 4, !dbg !752, !tbaa !10
  %123 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %124 = load volatile i32, ptr @sink, align 4, !dbg !692, !tbaa !10
  %125 = xor i32 %123, %124, !dbg !692
  %126 = mul i32 %125, -1640531535, !dbg !692
  %127 = load i32, ptr %2, align 4, !dbg !691, !tbaa !10
  %128 = lshr i32 %127, 13, !dbg !692
  %129 = add i32 %126, %128, !dbg !753
  store i32 %129, ptr %2, align 4, !dbg !754, !tbaa !10
  %130 = load i32, ptr %2, align 4, !dbg !755, !tbaa !10
  store volatile i32 %130, ptr @sink, align 4, !dbg !756, !tbaa !10
  %131 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %132 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %133 = xor i32 %131, %132, !dbg !758
  %134 = mul i32 %133, -1640531535, !dbg !758
  %135 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %136 = lshr i32 %135, 13, !dbg !758
  %137 = add i32 %134, %136, !dbg !759
  store i32 %137, ptr %2, align 4, !dbg !760, !tbaa !10
  %138 = load i32, ptr %2, align 4, !dbg !761, !tbaa !10
  store volatile i32 %138, ptr @sink, align 4, !dbg !762, !tbaa !10
  %139 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %140 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %141 = xor i32 %139, %140, !dbg !758
  %142 = mul i32 %141, -1640531535, !dbg !758
  %143 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %144 = lshr i32 %143, 13, !dbg !758
  %145 = add i32 %142, %144, !dbg !763
  store i32 %145, ptr %2, align 4, !dbg !764, !tbaa !10
  %146 = load i32, ptr %2, align 4, !dbg !765, !tbaa !10
  store volatile i32 %146, ptr @sink, align 4, !dbg !766, !tbaa !10
  %147 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %148 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %149 = xor i32 %147, %148, !dbg !758
  %150 = mul i32 %149, -1640531535, !dbg !758
  %151 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %152 = lshr i32 %151, 13, !dbg !758
  %153 = add i32 %150, %152, !dbg !767
  store i32 %153, ptr %2, align 4, !dbg !768, !tbaa !10
  %154 = load i32, ptr %2, align 4, !dbg !769, !tbaa !10
  store volatile i32 %154, ptr @sink, align 4, !dbg !770, !tbaa !10
  %155 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %156 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %157 = xor i32 %155, %156, !dbg !758
  %158 = mul i32 %157, -1640531535, !dbg !758
  %159 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %160 = lshr i32 %159, 13, !dbg !758
  %161 = add i32 %158, %160, !dbg !771
  store i32 %161, ptr %2, align 4, !dbg !772, !tbaa !10
  %162 = load i32, ptr %2, align 4, !dbg !773, !tbaa !10
  store volatile i32 %162, ptr @sink, align 4, !dbg !774, !tbaa !10
  %163 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %164 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %165 = xor i32 %163, %164, !dbg !758
  %166 = mul i32 %165, -1640531535, !dbg !758
  %167 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %168 = lshr i32 %167, 13, !dbg !758
  %169 = add i32 %166, %168, !dbg !775
  store i32 %169, ptr %2, align 4, !dbg !776, !tbaa !10
  %170 = load i32, ptr %2, align 4, !dbg !777, !tbaa !10
  store volatile i32 %170, ptr @sink, align 4, !dbg !778, !tbaa !10
  %171 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %172 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %173 = xor i32 %171, %172, !dbg !758
  %174 = mul i32 %173, -1640531535, !dbg !758
  %175 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %176 = lshr i32 %175, 13, !dbg !758
  %177 = add i32 %174, %176, !dbg !779
  store i32 %177, ptr %2, align 4, !dbg !780, !tbaa !10
  %178 = load i32, ptr %2, align 4, !dbg !781, !tbaa !10
  store volatile i32 %178, ptr @sink, align 4, !dbg !782, !tbaa !10
  %179 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %180 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %181 = xor i32 %179, %180, !dbg !758
  %182 = mul i32 %181, -1640531535, !dbg !758
  %183 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %184 = lshr i32 %183, 13, !dbg !758
  %185 = add i32 %182, %184, !dbg !783
  store i32 %185, ptr %2, align 4, !dbg !784, !tbaa !10
  %186 = load i32, ptr %2, align 4, !dbg !785, !tbaa !10
  store volatile i32 %186, ptr @sink, align 4, !dbg !786, !tbaa !10
  %187 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %188 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %189 = xor i32 %187, %188, !dbg !758
  %190 = mul i32 %189, -1640531535, !dbg !758
  %191 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %192 = lshr i32 %191, 13, !dbg !758
  %193 = add i32 %190, %192, !dbg !787
  store i32 %193, ptr %2, align 4, !dbg !788, !tbaa !10
  %194 = load i32, ptr %2, align 4, !dbg !789, !tbaa !10
  store volatile i32 %194, ptr @sink, align 4, !dbg !790, !tbaa !10
  %195 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %196 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %197 = xor i32 %195, %196, !dbg !758
  %198 = mul i32 %197, -1640531535, !dbg !758
  %199 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %200 = lshr i32 %199, 13, !dbg !758
  %201 = add i32 %198, %200, !dbg !791
  store i32 %201, ptr %2, align 4, !dbg !792, !tbaa !10
  %202 = load i32, ptr %2, align 4, !dbg !793, !tbaa !10
  store volatile i32 %202, ptr @sink, align 4, !dbg !794, !tbaa !10
  %203 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %204 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %205 = xor i32 %203, %204, !dbg !758
  %206 = mul i32 %205, -1640531535, !dbg !758
  %207 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %208 = lshr i32 %207, 13, !dbg !758
  %209 = add i32 %206, %208, !dbg !795
  store i32 %209, ptr %2, align 4, !dbg !796, !tbaa !10
  %210 = load i32, ptr %2, align 4, !dbg !797, !tbaa !10
  store volatile i32 %210, ptr @sink, align 4, !dbg !798, !tbaa !10
  %211 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %212 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %213 = xor i32 %211, %212, !dbg !758
  %214 = mul i32 %213, -1640531535, !dbg !758
  %215 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %216 = lshr i32 %215, 13, !dbg !758
  %217 = add i32 %214, %216, !dbg !799
  store i32 %217, ptr %2, align 4, !dbg !800, !tbaa !10
  %218 = load i32, ptr %2, align 4, !dbg !801, !tbaa !10
  store volatile i32 %218, ptr @sink, align 4, !dbg !802, !tbaa !10
  %219 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %220 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %221 = xor i32 %219, %220, !dbg !758
  %222 = mul i32 %221, -1640531535, !dbg !758
  %223 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %224 = lshr i32 %223, 13, !dbg !758
  %225 = add i32 %222, %224, !dbg !803
  store i32 %225, ptr %2, align 4, !dbg !804, !tbaa !10
  %226 = load i32, ptr %2, align 4, !dbg !805, !tbaa !10
  store volatile i32 %226, ptr @sink, align 4, !dbg !806, !tbaa !10
  %227 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %228 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %229 = xor i32 %227, %228, !dbg !758
  %230 = mul i32 %229, -1640531535, !dbg !758
  %231 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %232 = lshr i32 %231, 13, !dbg !758
  %233 = add i32 %230, %232, !dbg !807
  store i32 %233, ptr %2, align 4, !dbg !808, !tbaa !10
  %234 = load i32, ptr %2, align 4, !dbg !809, !tbaa !10
  store volatile i32 %234, ptr @sink, align 4, !dbg !810, !tbaa !10
  %235 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %236 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %237 = xor i32 %235, %236, !dbg !758
  %238 = mul i32 %237, -1640531535, !dbg !758
  %239 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %240 = lshr i32 %239, 13, !dbg !758
  %241 = add i32 %238, %240, !dbg !811
  store i32 %241, ptr %2, align 4, !dbg !812, !tbaa !10
  %242 = load i32, ptr %2, align 4, !dbg !813, !tbaa !10
  store volatile i32 %242, ptr @sink, align 4, !dbg !814, !tbaa !10
  %243 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %244 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %245 = xor i32 %243, %244, !dbg !758
  %246 = mul i32 %245, -1640531535, !dbg !758
  %247 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %248 = lshr i32 %247, 13, !dbg !758
  %249 = add i32 %246, %248, !dbg !815
  store i32 %249, ptr %2, align 4, !dbg !816, !tbaa !10
  %250 = load i32, ptr %2, align 4, !dbg !817, !tbaa !10
  store volatile i32 %250, ptr @sink, align 4, !dbg !818, !tbaa !10
  %251 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %252 = load volatile i32, ptr @sink, align 4, !dbg !758, !tbaa !10
  %253 = xor i32 %251, %252, !dbg !758
  %254 = mul i32 %253, -1640531535, !dbg !758
  %255 = load i32, ptr %2, align 4, !dbg !757, !tbaa !10
  %256 = lshr i32 %255, 13, !dbg !758
  %257 = add i32 %254, %256, !dbg !819
  store i32 %257, ptr %2, align 4, !dbg !820, !tbaa !10
  %258 = load i32, ptr %2, align 4, !dbg !821, !tbaa !10
  store volatile i32 %258, ptr @sink, align 4, !dbg !822, !tbaa !10
  %259 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %260 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %261 = xor i32 %259, %260, !dbg !824
  %262 = mul i32 %261, -1640531535, !dbg !824
  %263 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %264 = lshr i32 %263, 13, !dbg !824
  %265 = add i32 %262, %264, !dbg !825
  store i32 %265, ptr %2, align 4, !dbg !826, !tbaa !10
  %266 = load i32, ptr %2, align 4, !dbg !827, !tbaa !10
  store volatile i32 %266, ptr @sink, align 4, !dbg !828, !tbaa !10
  %267 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %268 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %269 = xor i32 %267, %268, !dbg !824
  %270 = mul i32 %269, -1640531535, !dbg !824
  %271 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %272 = lshr i32 %271, 13, !dbg !824
  %273 = add i32 %270, %272, !dbg !829
  store i32 %273, ptr %2, align 4, !dbg !830, !tbaa !10
  %274 = load i32, ptr %2, align 4, !dbg !831, !tbaa !10
  store volatile i32 %274, ptr @sink, align 4, !dbg !832, !tbaa !10
  %275 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %276 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %277 = xor i32 %275, %276, !dbg !824
  %278 = mul i32 %277, -1640531535, !dbg !824
  %279 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %280 = lshr i32 %279, 13, !dbg !824
  %281 = add i32 %278, %280, !dbg !833
  store i32 %281, ptr %2, align 4, !dbg !834, !tbaa !10
  %282 = load i32, ptr %2, align 4, !dbg !835, !tbaa !10
  store volatile i32 %282, ptr @sink, align 4, !dbg !836, !tbaa !10
  %283 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %284 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %285 = xor i32 %283, %284, !dbg !824
  %286 = mul i32 %285, -1640531535, !dbg !824
  %287 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %288 = lshr i32 %287, 13, !dbg !824
  %289 = add i32 %286, %288, !dbg !837
  store i32 %289, ptr %2, align 4, !dbg !838, !tbaa !10
  %290 = load i32, ptr %2, align 4, !dbg !839, !tbaa !10
  store volatile i32 %290, ptr @sink, align 4, !dbg !840, !tbaa !10
  %291 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %292 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %293 = xor i32 %291, %292, !dbg !824
  %294 = mul i32 %293, -1640531535, !dbg !824
  %295 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %296 = lshr i32 %295, 13, !dbg !824
  %297 = add i32 %294, %296, !dbg !841
  store i32 %297, ptr %2, align 4, !dbg !842, !tbaa !10
  %298 = load i32, ptr %2, align 4, !dbg !843, !tbaa !10
  store volatile i32 %298, ptr @sink, align 4, !dbg !844, !tbaa !10
  %299 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %300 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %301 = xor i32 %299, %300, !dbg !824
  %302 = mul i32 %301, -1640531535, !dbg !824
  %303 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %304 = lshr i32 %303, 13, !dbg !824
  %305 = add i32 %302, %304, !dbg !845
  store i32 %305, ptr %2, align 4, !dbg !846, !tbaa !10
  %306 = load i32, ptr %2, align 4, !dbg !847, !tbaa !10
  store volatile i32 %306, ptr @sink, align 4, !dbg !848, !tbaa !10
  %307 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %308 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %309 = xor i32 %307, %308, !dbg !824
  %310 = mul i32 %309, -1640531535, !dbg !824
  %311 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %312 = lshr i32 %311, 13, !dbg !824
  %313 = add i32 %310, %312, !dbg !849
  store i32 %313, ptr %2, align 4, !dbg !850, !tbaa !10
  %314 = load i32, ptr %2, align 4, !dbg !851, !tbaa !10
  store volatile i32 %314, ptr @sink, align 4, !dbg !852, !tbaa !10
  %315 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %316 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %317 = xor i32 %315, %316, !dbg !824
  %318 = mul i32 %317, -1640531535, !dbg !824
  %319 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %320 = lshr i32 %319, 13, !dbg !824
  %321 = add i32 %318, %320, !dbg !853
  store i32 %321, ptr %2, align 4, !dbg !854, !tbaa !10
  %322 = load i32, ptr %2, align 4, !dbg !855, !tbaa !10
  store volatile i32 %322, ptr @sink, align 4, !dbg !856, !tbaa !10
  %323 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %324 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %325 = xor i32 %323, %324, !dbg !824
  %326 = mul i32 %325, -1640531535, !dbg !824
  %327 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %328 = lshr i32 %327, 13, !dbg !824
  %329 = add i32 %326, %328, !dbg !857
  store i32 %329, ptr %2, align 4, !dbg !858, !tbaa !10
  %330 = load i32, ptr %2, align 4, !dbg !859, !tbaa !10
  store volatile i32 %330, ptr @sink, align 4, !dbg !860, !tbaa !10
  %331 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %332 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %333 = xor i32 %331, %332, !dbg !824
  %334 = mul i32 %333, -1640531535, !dbg !824
  %335 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %336 = lshr i32 %335, 13, !dbg !824
  %337 = add i32 %334, %336, !dbg !861
  store i32 %337, ptr %2, align 4, !dbg !862, !tbaa !10
  %338 = load i32, ptr %2, align 4, !dbg !863, !tbaa !10
  store volatile i32 %338, ptr @sink, align 4, !dbg !864, !tbaa !10
  %339 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %340 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %341 = xor i32 %339, %340, !dbg !824
  %342 = mul i32 %341, -1640531535, !dbg !824
  %343 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %344 = lshr i32 %343, 13, !dbg !824
  %345 = add i32 %342, %344, !dbg !865
  store i32 %345, ptr %2, align 4, !dbg !866, !tbaa !10
  %346 = load i32, ptr %2, align 4, !dbg !867, !tbaa !10
  store volatile i32 %346, ptr @sink, align 4, !dbg !868, !tbaa !10
  %347 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %348 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %349 = xor i32 %347, %348, !dbg !824
  %350 = mul i32 %349, -1640531535, !dbg !824
  %351 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %352 = lshr i32 %351, 13, !dbg !824
  %353 = add i32 %350, %352, !dbg !869
  store i32 %353, ptr %2, align 4, !dbg !870, !tbaa !10
  %354 = load i32, ptr %2, align 4, !dbg !871, !tbaa !10
  store volatile i32 %354, ptr @sink, align 4, !dbg !872, !tbaa !10
  %355 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %356 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %357 = xor i32 %355, %356, !dbg !824
  %358 = mul i32 %357, -1640531535, !dbg !824
  %359 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %360 = lshr i32 %359, 13, !dbg !824
  %361 = add i32 %358, %360, !dbg !873
  store i32 %361, ptr %2, align 4, !dbg !874, !tbaa !10
  %362 = load i32, ptr %2, align 4, !dbg !875, !tbaa !10
  store volatile i32 %362, ptr @sink, align 4, !dbg !876, !tbaa !10
  %363 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %364 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %365 = xor i32 %363, %364, !dbg !824
  %366 = mul i32 %365, -1640531535, !dbg !824
  %367 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %368 = lshr i32 %367, 13, !dbg !824
  %369 = add i32 %366, %368, !dbg !877
  store i32 %369, ptr %2, align 4, !dbg !878, !tbaa !10
  %370 = load i32, ptr %2, align 4, !dbg !879, !tbaa !10
  store volatile i32 %370, ptr @sink, align 4, !dbg !880, !tbaa !10
  %371 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %372 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %373 = xor i32 %371, %372, !dbg !824
  %374 = mul i32 %373, -1640531535, !dbg !824
  %375 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %376 = lshr i32 %375, 13, !dbg !824
  %377 = add i32 %374, %376, !dbg !881
  store i32 %377, ptr %2, align 4, !dbg !882, !tbaa !10
  %378 = load i32, ptr %2, align 4, !dbg !883, !tbaa !10
  store volatile i32 %378, ptr @sink, align 4, !dbg !884, !tbaa !10
  %379 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %380 = load volatile i32, ptr @sink, align 4, !dbg !824, !tbaa !10
  %381 = xor i32 %379, %380, !dbg !824
  %382 = mul i32 %381, -1640531535, !dbg !824
  %383 = load i32, ptr %2, align 4, !dbg !823, !tbaa !10
  %384 = lshr i32 %383, 13, !dbg !824
  %385 = add i32 %382, %384, !dbg !885
  store i32 %385, ptr %2, align 4, !dbg !886, !tbaa !10
  %386 = load i32, ptr %2, align 4, !dbg !887, !tbaa !10
  store volatile i32 %386, ptr @sink, align 4, !dbg !888, !tbaa !10
  %387 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %388 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %389 = xor i32 %387, %388, !dbg !890
  %390 = mul i32 %389, -1640531535, !dbg !890
  %391 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %392 = lshr i32 %391, 13, !dbg !890
  %393 = add i32 %390, %392, !dbg !891
  store i32 %393, ptr %2, align 4, !dbg !892, !tbaa !10
  %394 = load i32, ptr %2, align 4, !dbg !893, !tbaa !10
  store volatile i32 %394, ptr @sink, align 4, !dbg !894, !tbaa !10
  %395 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %396 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %397 = xor i32 %395, %396, !dbg !890
  %398 = mul i32 %397, -1640531535, !dbg !890
  %399 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %400 = lshr i32 %399, 13, !dbg !890
  %401 = add i32 %398, %400, !dbg !895
  store i32 %401, ptr %2, align 4, !dbg !896, !tbaa !10
  %402 = load i32, ptr %2, align 4, !dbg !897, !tbaa !10
  store volatile i32 %402, ptr @sink, align 4, !dbg !898, !tbaa !10
  %403 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %404 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %405 = xor i32 %403, %404, !dbg !890
  %406 = mul i32 %405, -1640531535, !dbg !890
  %407 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %408 = lshr i32 %407, 13, !dbg !890
  %409 = add i32 %406, %408, !dbg !899
  store i32 %409, ptr %2, align 4, !dbg !900, !tbaa !10
  %410 = load i32, ptr %2, align 4, !dbg !901, !tbaa !10
  store volatile i32 %410, ptr @sink, align 4, !dbg !902, !tbaa !10
  %411 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %412 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %413 = xor i32 %411, %412, !dbg !890
  %414 = mul i32 %413, -1640531535, !dbg !890
  %415 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %416 = lshr i32 %415, 13, !dbg !890
  %417 = add i32 %414, %416, !dbg !903
  store i32 %417, ptr %2, align 4, !dbg !904, !tbaa !10
  %418 = load i32, ptr %2, align 4, !dbg !905, !tbaa !10
  store volatile i32 %418, ptr @sink, align 4, !dbg !906, !tbaa !10
  %419 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %420 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %421 = xor i32 %419, %420, !dbg !890
  %422 = mul i32 %421, -1640531535, !dbg !890
  %423 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %424 = lshr i32 %423, 13, !dbg !890
  %425 = add i32 %422, %424, !dbg !907
  store i32 %425, ptr %2, align 4, !dbg !908, !tbaa !10
  %426 = load i32, ptr %2, align 4, !dbg !909, !tbaa !10
  store volatile i32 %426, ptr @sink, align 4, !dbg !910, !tbaa !10
  %427 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %428 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %429 = xor i32 %427, %428, !dbg !890
  %430 = mul i32 %429, -1640531535, !dbg !890
  %431 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %432 = lshr i32 %431, 13, !dbg !890
  %433 = add i32 %430, %432, !dbg !911
  store i32 %433, ptr %2, align 4, !dbg !912, !tbaa !10
  %434 = load i32, ptr %2, align 4, !dbg !913, !tbaa !10
  store volatile i32 %434, ptr @sink, align 4, !dbg !914, !tbaa !10
  %435 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %436 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %437 = xor i32 %435, %436, !dbg !890
  %438 = mul i32 %437, -1640531535, !dbg !890
  %439 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %440 = lshr i32 %439, 13, !dbg !890
  %441 = add i32 %438, %440, !dbg !915
  store i32 %441, ptr %2, align 4, !dbg !916, !tbaa !10
  %442 = load i32, ptr %2, align 4, !dbg !917, !tbaa !10
  store volatile i32 %442, ptr @sink, align 4, !dbg !918, !tbaa !10
  %443 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %444 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %445 = xor i32 %443, %444, !dbg !890
  %446 = mul i32 %445, -1640531535, !dbg !890
  %447 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %448 = lshr i32 %447, 13, !dbg !890
  %449 = add i32 %446, %448, !dbg !919
  store i32 %449, ptr %2, align 4, !dbg !920, !tbaa !10
  %450 = load i32, ptr %2, align 4, !dbg !921, !tbaa !10
  store volatile i32 %450, ptr @sink, align 4, !dbg !922, !tbaa !10
  %451 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %452 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %453 = xor i32 %451, %452, !dbg !890
  %454 = mul i32 %453, -1640531535, !dbg !890
  %455 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %456 = lshr i32 %455, 13, !dbg !890
  %457 = add i32 %454, %456, !dbg !923
  store i32 %457, ptr %2, align 4, !dbg !924, !tbaa !10
  %458 = load i32, ptr %2, align 4, !dbg !925, !tbaa !10
  store volatile i32 %458, ptr @sink, align 4, !dbg !926, !tbaa !10
  %459 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %460 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %461 = xor i32 %459, %460, !dbg !890
  %462 = mul i32 %461, -1640531535, !dbg !890
  %463 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %464 = lshr i32 %463, 13, !dbg !890
  %465 = add i32 %462, %464, !dbg !927
  store i32 %465, ptr %2, align 4, !dbg !928, !tbaa !10
  %466 = load i32, ptr %2, align 4, !dbg !929, !tbaa !10
  store volatile i32 %466, ptr @sink, align 4, !dbg !930, !tbaa !10
  %467 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %468 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %469 = xor i32 %467, %468, !dbg !890
  %470 = mul i32 %469, -1640531535, !dbg !890
  %471 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %472 = lshr i32 %471, 13, !dbg !890
  %473 = add i32 %470, %472, !dbg !931
  store i32 %473, ptr %2, align 4, !dbg !932, !tbaa !10
  %474 = load i32, ptr %2, align 4, !dbg !933, !tbaa !10
  store volatile i32 %474, ptr @sink, align 4, !dbg !934, !tbaa !10
  %475 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %476 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %477 = xor i32 %475, %476, !dbg !890
  %478 = mul i32 %477, -1640531535, !dbg !890
  %479 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %480 = lshr i32 %479, 13, !dbg !890
  %481 = add i32 %478, %480, !dbg !935
  store i32 %481, ptr %2, align 4, !dbg !936, !tbaa !10
  %482 = load i32, ptr %2, align 4, !dbg !937, !tbaa !10
  store volatile i32 %482, ptr @sink, align 4, !dbg !938, !tbaa !10
  %483 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %484 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %485 = xor i32 %483, %484, !dbg !890
  %486 = mul i32 %485, -1640531535, !dbg !890
  %487 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %488 = lshr i32 %487, 13, !dbg !890
  %489 = add i32 %486, %488, !dbg !939
  store i32 %489, ptr %2, align 4, !dbg !940, !tbaa !10
  %490 = load i32, ptr %2, align 4, !dbg !941, !tbaa !10
  store volatile i32 %490, ptr @sink, align 4, !dbg !942, !tbaa !10
  %491 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %492 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %493 = xor i32 %491, %492, !dbg !890
  %494 = mul i32 %493, -1640531535, !dbg !890
  %495 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %496 = lshr i32 %495, 13, !dbg !890
  %497 = add i32 %494, %496, !dbg !943
  store i32 %497, ptr %2, align 4, !dbg !944, !tbaa !10
  %498 = load i32, ptr %2, align 4, !dbg !945, !tbaa !10
  store volatile i32 %498, ptr @sink, align 4, !dbg !946, !tbaa !10
  %499 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %500 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %501 = xor i32 %499, %500, !dbg !890
  %502 = mul i32 %501, -1640531535, !dbg !890
  %503 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %504 = lshr i32 %503, 13, !dbg !890
  %505 = add i32 %502, %504, !dbg !947
  store i32 %505, ptr %2, align 4, !dbg !948, !tbaa !10
  %506 = load i32, ptr %2, align 4, !dbg !949, !tbaa !10
  store volatile i32 %506, ptr @sink, align 4, !dbg !950, !tbaa !10
  %507 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %508 = load volatile i32, ptr @sink, align 4, !dbg !890, !tbaa !10
  %509 = xor i32 %507, %508, !dbg !890
  %510 = mul i32 %509, -1640531535, !dbg !890
  %511 = load i32, ptr %2, align 4, !dbg !889, !tbaa !10
  %512 = lshr i32 %511, 13, !dbg !890
  %513 = add i32 %510, %512, !dbg !951
  store i32 %513, ptr %2, align 4, !dbg !952, !tbaa !10
  %514 = load i32, ptr %2, align 4, !dbg !953, !tbaa !10
  store volatile i32 %514, ptr @sink, align 4, !dbg !954, !tbaa !10
  %515 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %516 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %517 = xor i32 %515, %516, !dbg !956
  %518 = mul i32 %517, -1640531535, !dbg !956
  %519 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %520 = lshr i32 %519, 13, !dbg !956
  %521 = add i32 %518, %520, !dbg !957
  store i32 %521, ptr %2, align 4, !dbg !958, !tbaa !10
  %522 = load i32, ptr %2, align 4, !dbg !959, !tbaa !10
  store volatile i32 %522, ptr @sink, align 4, !dbg !960, !tbaa !10
  %523 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %524 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %525 = xor i32 %523, %524, !dbg !956
  %526 = mul i32 %525, -1640531535, !dbg !956
  %527 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %528 = lshr i32 %527, 13, !dbg !956
  %529 = add i32 %526, %528, !dbg !961
  store i32 %529, ptr %2, align 4, !dbg !962, !tbaa !10
  %530 = load i32, ptr %2, align 4, !dbg !963, !tbaa !10
  store volatile i32 %530, ptr @sink, align 4, !dbg !964, !tbaa !10
  %531 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %532 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %533 = xor i32 %531, %532, !dbg !956
  %534 = mul i32 %533, -1640531535, !dbg !956
  %535 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %536 = lshr i32 %535, 13, !dbg !956
  %537 = add i32 %534, %536, !dbg !965
  store i32 %537, ptr %2, align 4, !dbg !966, !tbaa !10
  %538 = load i32, ptr %2, align 4, !dbg !967, !tbaa !10
  store volatile i32 %538, ptr @sink, align 4, !dbg !968, !tbaa !10
  %539 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %540 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %541 = xor i32 %539, %540, !dbg !956
  %542 = mul i32 %541, -1640531535, !dbg !956
  %543 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %544 = lshr i32 %543, 13, !dbg !956
  %545 = add i32 %542, %544, !dbg !969
  store i32 %545, ptr %2, align 4, !dbg !970, !tbaa !10
  %546 = load i32, ptr %2, align 4, !dbg !971, !tbaa !10
  store volatile i32 %546, ptr @sink, align 4, !dbg !972, !tbaa !10
  %547 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %548 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %549 = xor i32 %547, %548, !dbg !956
  %550 = mul i32 %549, -1640531535, !dbg !956
  %551 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %552 = lshr i32 %551, 13, !dbg !956
  %553 = add i32 %550, %552, !dbg !973
  store i32 %553, ptr %2, align 4, !dbg !974, !tbaa !10
  %554 = load i32, ptr %2, align 4, !dbg !975, !tbaa !10
  store volatile i32 %554, ptr @sink, align 4, !dbg !976, !tbaa !10
  %555 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %556 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %557 = xor i32 %555, %556, !dbg !956
  %558 = mul i32 %557, -1640531535, !dbg !956
  %559 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %560 = lshr i32 %559, 13, !dbg !956
  %561 = add i32 %558, %560, !dbg !977
  store i32 %561, ptr %2, align 4, !dbg !978, !tbaa !10
  %562 = load i32, ptr %2, align 4, !dbg !979, !tbaa !10
  store volatile i32 %562, ptr @sink, align 4, !dbg !980, !tbaa !10
  %563 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %564 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %565 = xor i32 %563, %564, !dbg !956
  %566 = mul i32 %565, -1640531535, !dbg !956
  %567 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %568 = lshr i32 %567, 13, !dbg !956
  %569 = add i32 %566, %568, !dbg !981
  store i32 %569, ptr %2, align 4, !dbg !982, !tbaa !10
  %570 = load i32, ptr %2, align 4, !dbg !983, !tbaa !10
  store volatile i32 %570, ptr @sink, align 4, !dbg !984, !tbaa !10
  %571 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %572 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %573 = xor i32 %571, %572, !dbg !956
  %574 = mul i32 %573, -1640531535, !dbg !956
  %575 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %576 = lshr i32 %575, 13, !dbg !956
  %577 = add i32 %574, %576, !dbg !985
  store i32 %577, ptr %2, align 4, !dbg !986, !tbaa !10
  %578 = load i32, ptr %2, align 4, !dbg !987, !tbaa !10
  store volatile i32 %578, ptr @sink, align 4, !dbg !988, !tbaa !10
  %579 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %580 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %581 = xor i32 %579, %580, !dbg !956
  %582 = mul i32 %581, -1640531535, !dbg !956
  %583 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %584 = lshr i32 %583, 13, !dbg !956
  %585 = add i32 %582, %584, !dbg !989
  store i32 %585, ptr %2, align 4, !dbg !990, !tbaa !10
  %586 = load i32, ptr %2, align 4, !dbg !991, !tbaa !10
  store volatile i32 %586, ptr @sink, align 4, !dbg !992, !tbaa !10
  %587 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %588 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %589 = xor i32 %587, %588, !dbg !956
  %590 = mul i32 %589, -1640531535, !dbg !956
  %591 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %592 = lshr i32 %591, 13, !dbg !956
  %593 = add i32 %590, %592, !dbg !993
  store i32 %593, ptr %2, align 4, !dbg !994, !tbaa !10
  %594 = load i32, ptr %2, align 4, !dbg !995, !tbaa !10
  store volatile i32 %594, ptr @sink, align 4, !dbg !996, !tbaa !10
  %595 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %596 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %597 = xor i32 %595, %596, !dbg !956
  %598 = mul i32 %597, -1640531535, !dbg !956
  %599 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %600 = lshr i32 %599, 13, !dbg !956
  %601 = add i32 %598, %600, !dbg !997
  store i32 %601, ptr %2, align 4, !dbg !998, !tbaa !10
  %602 = load i32, ptr %2, align 4, !dbg !999, !tbaa !10
  store volatile i32 %602, ptr @sink, align 4, !dbg !1000, !tbaa !10
  %603 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %604 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %605 = xor i32 %603, %604, !dbg !956
  %606 = mul i32 %605, -1640531535, !dbg !956
  %607 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %608 = lshr i32 %607, 13, !dbg !956
  %609 = add i32 %606, %608, !dbg !1001
  store i32 %609, ptr %2, align 4, !dbg !1002, !tbaa !10
  %610 = load i32, ptr %2, align 4, !dbg !1003, !tbaa !10
  store volatile i32 %610, ptr @sink, align 4, !dbg !1004, !tbaa !10
  %611 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %612 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %613 = xor i32 %611, %612, !dbg !956
  %614 = mul i32 %613, -1640531535, !dbg !956
  %615 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %616 = lshr i32 %615, 13, !dbg !956
  %617 = add i32 %614, %616, !dbg !1005
  store i32 %617, ptr %2, align 4, !dbg !1006, !tbaa !10
  %618 = load i32, ptr %2, align 4, !dbg !1007, !tbaa !10
  store volatile i32 %618, ptr @sink, align 4, !dbg !1008, !tbaa !10
  %619 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %620 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %621 = xor i32 %619, %620, !dbg !956
  %622 = mul i32 %621, -1640531535, !dbg !956
  %623 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %624 = lshr i32 %623, 13, !dbg !956
  %625 = add i32 %622, %624, !dbg !1009
  store i32 %625, ptr %2, align 4, !dbg !1010, !tbaa !10
  %626 = load i32, ptr %2, align 4, !dbg !1011, !tbaa !10
  store volatile i32 %626, ptr @sink, align 4, !dbg !1012, !tbaa !10
  %627 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %628 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %629 = xor i32 %627, %628, !dbg !956
  %630 = mul i32 %629, -1640531535, !dbg !956
  %631 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %632 = lshr i32 %631, 13, !dbg !956
  %633 = add i32 %630, %632, !dbg !1013
  store i32 %633, ptr %2, align 4, !dbg !1014, !tbaa !10
  %634 = load i32, ptr %2, align 4, !dbg !1015, !tbaa !10
  store volatile i32 %634, ptr @sink, align 4, !dbg !1016, !tbaa !10
  %635 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %636 = load volatile i32, ptr @sink, align 4, !dbg !956, !tbaa !10
  %637 = xor i32 %635, %636, !dbg !956
  %638 = mul i32 %637, -1640531535, !dbg !956
  %639 = load i32, ptr %2, align 4, !dbg !955, !tbaa !10
  %640 = lshr i32 %639, 13, !dbg !956
  %641 = add i32 %638, %640, !dbg !1017
  store i32 %641, ptr %2, align 4, !dbg !1018, !tbaa !10
  %642 = load i32, ptr %2, align 4, !dbg !1019, !tbaa !10
  store volatile i32 %642, ptr @sink, align 4, !dbg !1020, !tbaa !10
  %643 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %644 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %645 = xor i32 %643, %644, !dbg !1022
  %646 = mul i32 %645, -1640531535, !dbg !1022
  %647 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %648 = lshr i32 %647, 13, !dbg !1022
  %649 = add i32 %646, %648, !dbg !1023
  store i32 %649, ptr %2, align 4, !dbg !1024, !tbaa !10
  %650 = load i32, ptr %2, align 4, !dbg !1025, !tbaa !10
  store volatile i32 %650, ptr @sink, align 4, !dbg !1026, !tbaa !10
  %651 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %652 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %653 = xor i32 %651, %652, !dbg !1022
  %654 = mul i32 %653, -1640531535, !dbg !1022
  %655 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %656 = lshr i32 %655, 13, !dbg !1022
  %657 = add i32 %654, %656, !dbg !1027
  store i32 %657, ptr %2, align 4, !dbg !1028, !tbaa !10
  %658 = load i32, ptr %2, align 4, !dbg !1029, !tbaa !10
  store volatile i32 %658, ptr @sink, align 4, !dbg !1030, !tbaa !10
  %659 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %660 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %661 = xor i32 %659, %660, !dbg !1022
  %662 = mul i32 %661, -1640531535, !dbg !1022
  %663 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %664 = lshr i32 %663, 13, !dbg !1022
  %665 = add i32 %662, %664, !dbg !1031
  store i32 %665, ptr %2, align 4, !dbg !1032, !tbaa !10
  %666 = load i32, ptr %2, align 4, !dbg !1033, !tbaa !10
  store volatile i32 %666, ptr @sink, align 4, !dbg !1034, !tbaa !10
  %667 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %668 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %669 = xor i32 %667, %668, !dbg !1022
  %670 = mul i32 %669, -1640531535, !dbg !1022
  %671 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %672 = lshr i32 %671, 13, !dbg !1022
  %673 = add i32 %670, %672, !dbg !1035
  store i32 %673, ptr %2, align 4, !dbg !1036, !tbaa !10
  %674 = load i32, ptr %2, align 4, !dbg !1037, !tbaa !10
  store volatile i32 %674, ptr @sink, align 4, !dbg !1038, !tbaa !10
  %675 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %676 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %677 = xor i32 %675, %676, !dbg !1022
  %678 = mul i32 %677, -1640531535, !dbg !1022
  %679 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %680 = lshr i32 %679, 13, !dbg !1022
  %681 = add i32 %678, %680, !dbg !1039
  store i32 %681, ptr %2, align 4, !dbg !1040, !tbaa !10
  %682 = load i32, ptr %2, align 4, !dbg !1041, !tbaa !10
  store volatile i32 %682, ptr @sink, align 4, !dbg !1042, !tbaa !10
  %683 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %684 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %685 = xor i32 %683, %684, !dbg !1022
  %686 = mul i32 %685, -1640531535, !dbg !1022
  %687 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %688 = lshr i32 %687, 13, !dbg !1022
  %689 = add i32 %686, %688, !dbg !1043
  store i32 %689, ptr %2, align 4, !dbg !1044, !tbaa !10
  %690 = load i32, ptr %2, align 4, !dbg !1045, !tbaa !10
  store volatile i32 %690, ptr @sink, align 4, !dbg !1046, !tbaa !10
  %691 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %692 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %693 = xor i32 %691, %692, !dbg !1022
  %694 = mul i32 %693, -1640531535, !dbg !1022
  %695 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %696 = lshr i32 %695, 13, !dbg !1022
  %697 = add i32 %694, %696, !dbg !1047
  store i32 %697, ptr %2, align 4, !dbg !1048, !tbaa !10
  %698 = load i32, ptr %2, align 4, !dbg !1049, !tbaa !10
  store volatile i32 %698, ptr @sink, align 4, !dbg !1050, !tbaa !10
  %699 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %700 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %701 = xor i32 %699, %700, !dbg !1022
  %702 = mul i32 %701, -1640531535, !dbg !1022
  %703 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %704 = lshr i32 %703, 13, !dbg !1022
  %705 = add i32 %702, %704, !dbg !1051
  store i32 %705, ptr %2, align 4, !dbg !1052, !tbaa !10
  %706 = load i32, ptr %2, align 4, !dbg !1053, !tbaa !10
  store volatile i32 %706, ptr @sink, align 4, !dbg !1054, !tbaa !10
  %707 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %708 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %709 = xor i32 %707, %708, !dbg !1022
  %710 = mul i32 %709, -1640531535, !dbg !1022
  %711 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %712 = lshr i32 %711, 13, !dbg !1022
  %713 = add i32 %710, %712, !dbg !1055
  store i32 %713, ptr %2, align 4, !dbg !1056, !tbaa !10
  %714 = load i32, ptr %2, align 4, !dbg !1057, !tbaa !10
  store volatile i32 %714, ptr @sink, align 4, !dbg !1058, !tbaa !10
  %715 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %716 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %717 = xor i32 %715, %716, !dbg !1022
  %718 = mul i32 %717, -1640531535, !dbg !1022
  %719 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %720 = lshr i32 %719, 13, !dbg !1022
  %721 = add i32 %718, %720, !dbg !1059
  store i32 %721, ptr %2, align 4, !dbg !1060, !tbaa !10
  %722 = load i32, ptr %2, align 4, !dbg !1061, !tbaa !10
  store volatile i32 %722, ptr @sink, align 4, !dbg !1062, !tbaa !10
  %723 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %724 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %725 = xor i32 %723, %724, !dbg !1022
  %726 = mul i32 %725, -1640531535, !dbg !1022
  %727 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %728 = lshr i32 %727, 13, !dbg !1022
  %729 = add i32 %726, %728, !dbg !1063
  store i32 %729, ptr %2, align 4, !dbg !1064, !tbaa !10
  %730 = load i32, ptr %2, align 4, !dbg !1065, !tbaa !10
  store volatile i32 %730, ptr @sink, align 4, !dbg !1066, !tbaa !10
  %731 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %732 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %733 = xor i32 %731, %732, !dbg !1022
  %734 = mul i32 %733, -1640531535, !dbg !1022
  %735 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %736 = lshr i32 %735, 13, !dbg !1022
  %737 = add i32 %734, %736, !dbg !1067
  store i32 %737, ptr %2, align 4, !dbg !1068, !tbaa !10
  %738 = load i32, ptr %2, align 4, !dbg !1069, !tbaa !10
  store volatile i32 %738, ptr @sink, align 4, !dbg !1070, !tbaa !10
  %739 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %740 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %741 = xor i32 %739, %740, !dbg !1022
  %742 = mul i32 %741, -1640531535, !dbg !1022
  %743 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %744 = lshr i32 %743, 13, !dbg !1022
  %745 = add i32 %742, %744, !dbg !1071
  store i32 %745, ptr %2, align 4, !dbg !1072, !tbaa !10
  %746 = load i32, ptr %2, align 4, !dbg !1073, !tbaa !10
  store volatile i32 %746, ptr @sink, align 4, !dbg !1074, !tbaa !10
  %747 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %748 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %749 = xor i32 %747, %748, !dbg !1022
  %750 = mul i32 %749, -1640531535, !dbg !1022
  %751 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %752 = lshr i32 %751, 13, !dbg !1022
  %753 = add i32 %750, %752, !dbg !1075
  store i32 %753, ptr %2, align 4, !dbg !1076, !tbaa !10
  %754 = load i32, ptr %2, align 4, !dbg !1077, !tbaa !10
  store volatile i32 %754, ptr @sink, align 4, !dbg !1078, !tbaa !10
  %755 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %756 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %757 = xor i32 %755, %756, !dbg !1022
  %758 = mul i32 %757, -1640531535, !dbg !1022
  %759 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %760 = lshr i32 %759, 13, !dbg !1022
  %761 = add i32 %758, %760, !dbg !1079
  store i32 %761, ptr %2, align 4, !dbg !1080, !tbaa !10
  %762 = load i32, ptr %2, align 4, !dbg !1081, !tbaa !10
  store volatile i32 %762, ptr @sink, align 4, !dbg !1082, !tbaa !10
  %763 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %764 = load volatile i32, ptr @sink, align 4, !dbg !1022, !tbaa !10
  %765 = xor i32 %763, %764, !dbg !1022
  %766 = mul i32 %765, -1640531535, !dbg !1022
  %767 = load i32, ptr %2, align 4, !dbg !1021, !tbaa !10
  %768 = lshr i32 %767, 13, !dbg !1022
  %769 = add i32 %766, %768, !dbg !1083
  store i32 %769, ptr %2, align 4, !dbg !1084, !tbaa !10
  %770 = load i32, ptr %2, align 4, !dbg !1085, !tbaa !10
  store volatile i32 %770, ptr @sink, align 4, !dbg !1086, !tbaa !10
  %771 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %772 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %773 = xor i32 %771, %772, !dbg !1088
  %774 = mul i32 %773, -1640531535, !dbg !1088
  %775 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %776 = lshr i32 %775, 13, !dbg !1088
  %777 = add i32 %774, %776, !dbg !1089
  store i32 %777, ptr %2, align 4, !dbg !1090, !tbaa !10
  %778 = load i32, ptr %2, align 4, !dbg !1091, !tbaa !10
  store volatile i32 %778, ptr @sink, align 4, !dbg !1092, !tbaa !10
  %779 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %780 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %781 = xor i32 %779, %780, !dbg !1088
  %782 = mul i32 %781, -1640531535, !dbg !1088
  %783 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %784 = lshr i32 %783, 13, !dbg !1088
  %785 = add i32 %782, %784, !dbg !1093
  store i32 %785, ptr %2, align 4, !dbg !1094, !tbaa !10
  %786 = load i32, ptr %2, align 4, !dbg !1095, !tbaa !10
  store volatile i32 %786, ptr @sink, align 4, !dbg !1096, !tbaa !10
  %787 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %788 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %789 = xor i32 %787, %788, !dbg !1088
  %790 = mul i32 %789, -1640531535, !dbg !1088
  %791 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %792 = lshr i32 %791, 13, !dbg !1088
  %793 = add i32 %790, %792, !dbg !1097
  store i32 %793, ptr %2, align 4, !dbg !1098, !tbaa !10
  %794 = load i32, ptr %2, align 4, !dbg !1099, !tbaa !10
  store volatile i32 %794, ptr @sink, align 4, !dbg !1100, !tbaa !10
  %795 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %796 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %797 = xor i32 %795, %796, !dbg !1088
  %798 = mul i32 %797, -1640531535, !dbg !1088
  %799 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %800 = lshr i32 %799, 13, !dbg !1088
  %801 = add i32 %798, %800, !dbg !1101
  store i32 %801, ptr %2, align 4, !dbg !1102, !tbaa !10
  %802 = load i32, ptr %2, align 4, !dbg !1103, !tbaa !10
  store volatile i32 %802, ptr @sink, align 4, !dbg !1104, !tbaa !10
  %803 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %804 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %805 = xor i32 %803, %804, !dbg !1088
  %806 = mul i32 %805, -1640531535, !dbg !1088
  %807 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %808 = lshr i32 %807, 13, !dbg !1088
  %809 = add i32 %806, %808, !dbg !1105
  store i32 %809, ptr %2, align 4, !dbg !1106, !tbaa !10
  %810 = load i32, ptr %2, align 4, !dbg !1107, !tbaa !10
  store volatile i32 %810, ptr @sink, align 4, !dbg !1108, !tbaa !10
  %811 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %812 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %813 = xor i32 %811, %812, !dbg !1088
  %814 = mul i32 %813, -1640531535, !dbg !1088
  %815 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %816 = lshr i32 %815, 13, !dbg !1088
  %817 = add i32 %814, %816, !dbg !1109
  store i32 %817, ptr %2, align 4, !dbg !1110, !tbaa !10
  %818 = load i32, ptr %2, align 4, !dbg !1111, !tbaa !10
  store volatile i32 %818, ptr @sink, align 4, !dbg !1112, !tbaa !10
  %819 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %820 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %821 = xor i32 %819, %820, !dbg !1088
  %822 = mul i32 %821, -1640531535, !dbg !1088
  %823 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %824 = lshr i32 %823, 13, !dbg !1088
  %825 = add i32 %822, %824, !dbg !1113
  store i32 %825, ptr %2, align 4, !dbg !1114, !tbaa !10
  %826 = load i32, ptr %2, align 4, !dbg !1115, !tbaa !10
  store volatile i32 %826, ptr @sink, align 4, !dbg !1116, !tbaa !10
  %827 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %828 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %829 = xor i32 %827, %828, !dbg !1088
  %830 = mul i32 %829, -1640531535, !dbg !1088
  %831 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %832 = lshr i32 %831, 13, !dbg !1088
  %833 = add i32 %830, %832, !dbg !1117
  store i32 %833, ptr %2, align 4, !dbg !1118, !tbaa !10
  %834 = load i32, ptr %2, align 4, !dbg !1119, !tbaa !10
  store volatile i32 %834, ptr @sink, align 4, !dbg !1120, !tbaa !10
  %835 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %836 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %837 = xor i32 %835, %836, !dbg !1088
  %838 = mul i32 %837, -1640531535, !dbg !1088
  %839 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %840 = lshr i32 %839, 13, !dbg !1088
  %841 = add i32 %838, %840, !dbg !1121
  store i32 %841, ptr %2, align 4, !dbg !1122, !tbaa !10
  %842 = load i32, ptr %2, align 4, !dbg !1123, !tbaa !10
  store volatile i32 %842, ptr @sink, align 4, !dbg !1124, !tbaa !10
  %843 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %844 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %845 = xor i32 %843, %844, !dbg !1088
  %846 = mul i32 %845, -1640531535, !dbg !1088
  %847 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %848 = lshr i32 %847, 13, !dbg !1088
  %849 = add i32 %846, %848, !dbg !1125
  store i32 %849, ptr %2, align 4, !dbg !1126, !tbaa !10
  %850 = load i32, ptr %2, align 4, !dbg !1127, !tbaa !10
  store volatile i32 %850, ptr @sink, align 4, !dbg !1128, !tbaa !10
  %851 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %852 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %853 = xor i32 %851, %852, !dbg !1088
  %854 = mul i32 %853, -1640531535, !dbg !1088
  %855 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %856 = lshr i32 %855, 13, !dbg !1088
  %857 = add i32 %854, %856, !dbg !1129
  store i32 %857, ptr %2, align 4, !dbg !1130, !tbaa !10
  %858 = load i32, ptr %2, align 4, !dbg !1131, !tbaa !10
  store volatile i32 %858, ptr @sink, align 4, !dbg !1132, !tbaa !10
  %859 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %860 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %861 = xor i32 %859, %860, !dbg !1088
  %862 = mul i32 %861, -1640531535, !dbg !1088
  %863 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %864 = lshr i32 %863, 13, !dbg !1088
  %865 = add i32 %862, %864, !dbg !1133
  store i32 %865, ptr %2, align 4, !dbg !1134, !tbaa !10
  %866 = load i32, ptr %2, align 4, !dbg !1135, !tbaa !10
  store volatile i32 %866, ptr @sink, align 4, !dbg !1136, !tbaa !10
  %867 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %868 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %869 = xor i32 %867, %868, !dbg !1088
  %870 = mul i32 %869, -1640531535, !dbg !1088
  %871 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %872 = lshr i32 %871, 13, !dbg !1088
  %873 = add i32 %870, %872, !dbg !1137
  store i32 %873, ptr %2, align 4, !dbg !1138, !tbaa !10
  %874 = load i32, ptr %2, align 4, !dbg !1139, !tbaa !10
  store volatile i32 %874, ptr @sink, align 4, !dbg !1140, !tbaa !10
  %875 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %876 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %877 = xor i32 %875, %876, !dbg !1088
  %878 = mul i32 %877, -1640531535, !dbg !1088
  %879 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %880 = lshr i32 %879, 13, !dbg !1088
  %881 = add i32 %878, %880, !dbg !1141
  store i32 %881, ptr %2, align 4, !dbg !1142, !tbaa !10
  %882 = load i32, ptr %2, align 4, !dbg !1143, !tbaa !10
  store volatile i32 %882, ptr @sink, align 4, !dbg !1144, !tbaa !10
  %883 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %884 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %885 = xor i32 %883, %884, !dbg !1088
  %886 = mul i32 %885, -1640531535, !dbg !1088
  %887 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %888 = lshr i32 %887, 13, !dbg !1088
  %889 = add i32 %886, %888, !dbg !1145
  store i32 %889, ptr %2, align 4, !dbg !1146, !tbaa !10
  %890 = load i32, ptr %2, align 4, !dbg !1147, !tbaa !10
  store volatile i32 %890, ptr @sink, align 4, !dbg !1148, !tbaa !10
  %891 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %892 = load volatile i32, ptr @sink, align 4, !dbg !1088, !tbaa !10
  %893 = xor i32 %891, %892, !dbg !1088
  %894 = mul i32 %893, -1640531535, !dbg !1088
  %895 = load i32, ptr %2, align 4, !dbg !1087, !tbaa !10
  %896 = lshr i32 %895, 13, !dbg !1088
  %897 = add i32 %894, %896, !dbg !1149
  store i32 %897, ptr %2, align 4, !dbg !1150, !tbaa !10
  %898 = load i32, ptr %2, align 4, !dbg !1151, !tbaa !10
  store volatile i32 %898, ptr @sink, align 4, !dbg !1152, !tbaa !10
  %899 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %900 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %901 = xor i32 %899, %900, !dbg !1154
  %902 = mul i32 %901, -1640531535, !dbg !1154
  %903 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %904 = lshr i32 %903, 13, !dbg !1154
  %905 = add i32 %902, %904, !dbg !1155
  store i32 %905, ptr %2, align 4, !dbg !1156, !tbaa !10
  %906 = load i32, ptr %2, align 4, !dbg !1157, !tbaa !10
  store volatile i32 %906, ptr @sink, align 4, !dbg !1158, !tbaa !10
  %907 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %908 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %909 = xor i32 %907, %908, !dbg !1154
  %910 = mul i32 %909, -1640531535, !dbg !1154
  %911 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %912 = lshr i32 %911, 13, !dbg !1154
  %913 = add i32 %910, %912, !dbg !1159
  store i32 %913, ptr %2, align 4, !dbg !1160, !tbaa !10
  %914 = load i32, ptr %2, align 4, !dbg !1161, !tbaa !10
  store volatile i32 %914, ptr @sink, align 4, !dbg !1162, !tbaa !10
  %915 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %916 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %917 = xor i32 %915, %916, !dbg !1154
  %918 = mul i32 %917, -1640531535, !dbg !1154
  %919 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %920 = lshr i32 %919, 13, !dbg !1154
  %921 = add i32 %918, %920, !dbg !1163
  store i32 %921, ptr %2, align 4, !dbg !1164, !tbaa !10
  %922 = load i32, ptr %2, align 4, !dbg !1165, !tbaa !10
  store volatile i32 %922, ptr @sink, align 4, !dbg !1166, !tbaa !10
  %923 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %924 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %925 = xor i32 %923, %924, !dbg !1154
  %926 = mul i32 %925, -1640531535, !dbg !1154
  %927 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %928 = lshr i32 %927, 13, !dbg !1154
  %929 = add i32 %926, %928, !dbg !1167
  store i32 %929, ptr %2, align 4, !dbg !1168, !tbaa !10
  %930 = load i32, ptr %2, align 4, !dbg !1169, !tbaa !10
  store volatile i32 %930, ptr @sink, align 4, !dbg !1170, !tbaa !10
  %931 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %932 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %933 = xor i32 %931, %932, !dbg !1154
  %934 = mul i32 %933, -1640531535, !dbg !1154
  %935 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %936 = lshr i32 %935, 13, !dbg !1154
  %937 = add i32 %934, %936, !dbg !1171
  store i32 %937, ptr %2, align 4, !dbg !1172, !tbaa !10
  %938 = load i32, ptr %2, align 4, !dbg !1173, !tbaa !10
  store volatile i32 %938, ptr @sink, align 4, !dbg !1174, !tbaa !10
  %939 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %940 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %941 = xor i32 %939, %940, !dbg !1154
  %942 = mul i32 %941, -1640531535, !dbg !1154
  %943 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %944 = lshr i32 %943, 13, !dbg !1154
  %945 = add i32 %942, %944, !dbg !1175
  store i32 %945, ptr %2, align 4, !dbg !1176, !tbaa !10
  %946 = load i32, ptr %2, align 4, !dbg !1177, !tbaa !10
  store volatile i32 %946, ptr @sink, align 4, !dbg !1178, !tbaa !10
  %947 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %948 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %949 = xor i32 %947, %948, !dbg !1154
  %950 = mul i32 %949, -1640531535, !dbg !1154
  %951 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %952 = lshr i32 %951, 13, !dbg !1154
  %953 = add i32 %950, %952, !dbg !1179
  store i32 %953, ptr %2, align 4, !dbg !1180, !tbaa !10
  %954 = load i32, ptr %2, align 4, !dbg !1181, !tbaa !10
  store volatile i32 %954, ptr @sink, align 4, !dbg !1182, !tbaa !10
  %955 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %956 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %957 = xor i32 %955, %956, !dbg !1154
  %958 = mul i32 %957, -1640531535, !dbg !1154
  %959 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %960 = lshr i32 %959, 13, !dbg !1154
  %961 = add i32 %958, %960, !dbg !1183
  store i32 %961, ptr %2, align 4, !dbg !1184, !tbaa !10
  %962 = load i32, ptr %2, align 4, !dbg !1185, !tbaa !10
  store volatile i32 %962, ptr @sink, align 4, !dbg !1186, !tbaa !10
  %963 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %964 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %965 = xor i32 %963, %964, !dbg !1154
  %966 = mul i32 %965, -1640531535, !dbg !1154
  %967 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %968 = lshr i32 %967, 13, !dbg !1154
  %969 = add i32 %966, %968, !dbg !1187
  store i32 %969, ptr %2, align 4, !dbg !1188, !tbaa !10
  %970 = load i32, ptr %2, align 4, !dbg !1189, !tbaa !10
  store volatile i32 %970, ptr @sink, align 4, !dbg !1190, !tbaa !10
  %971 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %972 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %973 = xor i32 %971, %972, !dbg !1154
  %974 = mul i32 %973, -1640531535, !dbg !1154
  %975 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %976 = lshr i32 %975, 13, !dbg !1154
  %977 = add i32 %974, %976, !dbg !1191
  store i32 %977, ptr %2, align 4, !dbg !1192, !tbaa !10
  %978 = load i32, ptr %2, align 4, !dbg !1193, !tbaa !10
  store volatile i32 %978, ptr @sink, align 4, !dbg !1194, !tbaa !10
  %979 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %980 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %981 = xor i32 %979, %980, !dbg !1154
  %982 = mul i32 %981, -1640531535, !dbg !1154
  %983 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %984 = lshr i32 %983, 13, !dbg !1154
  %985 = add i32 %982, %984, !dbg !1195
  store i32 %985, ptr %2, align 4, !dbg !1196, !tbaa !10
  %986 = load i32, ptr %2, align 4, !dbg !1197, !tbaa !10
  store volatile i32 %986, ptr @sink, align 4, !dbg !1198, !tbaa !10
  %987 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %988 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %989 = xor i32 %987, %988, !dbg !1154
  %990 = mul i32 %989, -1640531535, !dbg !1154
  %991 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %992 = lshr i32 %991, 13, !dbg !1154
  %993 = add i32 %990, %992, !dbg !1199
  store i32 %993, ptr %2, align 4, !dbg !1200, !tbaa !10
  %994 = load i32, ptr %2, align 4, !dbg !1201, !tbaa !10
  store volatile i32 %994, ptr @sink, align 4, !dbg !1202, !tbaa !10
  %995 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %996 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %997 = xor i32 %995, %996, !dbg !1154
  %998 = mul i32 %997, -1640531535, !dbg !1154
  %999 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %1000 = lshr i32 %999, 13, !dbg !1154
  %1001 = add i32 %998, %1000, !dbg !1203
  store i32 %1001, ptr %2, align 4, !dbg !1204, !tbaa !10
  %1002 = load i32, ptr %2, align 4, !dbg !1205, !tbaa !10
  store volatile i32 %1002, ptr @sink, align 4, !dbg !1206, !tbaa !10
  %1003 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %1004 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %1005 = xor i32 %1003, %1004, !dbg !1154
  %1006 = mul i32 %1005, -1640531535, !dbg !1154
  %1007 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %1008 = lshr i32 %1007, 13, !dbg !1154
  %1009 = add i32 %1006, %1008, !dbg !1207
  store i32 %1009, ptr %2, align 4, !dbg !1208, !tbaa !10
  %1010 = load i32, ptr %2, align 4, !dbg !1209, !tbaa !10
  store volatile i32 %1010, ptr @sink, align 4, !dbg !1210, !tbaa !10
  %1011 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %1012 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %1013 = xor i32 %1011, %1012, !dbg !1154
  %1014 = mul i32 %1013, -1640531535, !dbg !1154
  %1015 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %1016 = lshr i32 %1015, 13, !dbg !1154
  %1017 = add i32 %1014, %1016, !dbg !1211
  store i32 %1017, ptr %2, align 4, !dbg !1212, !tbaa !10
  %1018 = load i32, ptr %2, align 4, !dbg !1213, !tbaa !10
  store volatile i32 %1018, ptr @sink, align 4, !dbg !1214, !tbaa !10
  %1019 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %1020 = load volatile i32, ptr @sink, align 4, !dbg !1154, !tbaa !10
  %1021 = xor i32 %1019, %1020, !dbg !1154
  %1022 = mul i32 %1021, -1640531535, !dbg !1154
  %1023 = load i32, ptr %2, align 4, !dbg !1153, !tbaa !10
  %1024 = lshr i32 %1023, 13, !dbg !1154
  %1025 = add i32 %1022, %1024, !dbg !1215
  store i32 %1025, ptr %2, align 4, !dbg !1216, !tbaa !10
  %1026 = load i32, ptr %2, align 4, !dbg !1217, !tbaa !10
  store volatile i32 %1026, ptr @sink, align 4, !dbg !1218, !tbaa !10
  %1027 = load i32, ptr %2, align 4, !dbg !1219, !tbaa !10
  ret i32 %1027, !dbg !1220
}

; Function Attrs: nounwind uwtable
define dso_local i32 @never_called(i32 noundef %0) #0 !dbg !1221 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !10
  %3 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %4 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %5 = xor i32 %3, %4, !dbg !1223
  %6 = mul i32 %5, -1640531535, !dbg !1223
  %7 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %8 = lshr i32 %7, 13, !dbg !1223
  %9 = add i32 %6, %8, !dbg !1224
  store i32 %9, ptr %2, align 4, !dbg !1225, !tbaa !10
  %10 = load i32, ptr %2, align 4, !dbg !1226, !tbaa !10
  store volatile i32 %10, ptr @sink, align 4, !dbg !1227, !tbaa !10
  %11 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %12 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %13 = xor i32 %11, %12, !dbg !1223
  %14 = mul i32 %13, -1640531535, !dbg !1223
  %15 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %16 = lshr i32 %15, 13, !dbg !1223
  %17 = add i32 %14, %16, !dbg !1228
  store i32 %17, ptr %2, align 4, !dbg !1229, !tbaa !10
  %18 = load i32, ptr %2, align 4, !dbg !1230, !tbaa !10
  store volatile i32 %18, ptr @sink, align 4, !dbg !1231, !tbaa !10
  %19 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %20 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %21 = xor i32 %19, %20, !dbg !1223
  %22 = mul i32 %21, -1640531535, !dbg !1223
  %23 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %24 = lshr i32 %23, 13, !dbg !1223
  %25 = add i32 %22, %24, !dbg !1232
  store i32 %25, ptr %2, align 4, !dbg !1233, !tbaa !10
  %26 = load i32, ptr %2, align 4, !dbg !1234, !tbaa !10
  store volatile i32 %26, ptr @sink, align 4, !dbg !1235, !tbaa !10
  %27 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %28 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %29 = xor i32 %27, %28, !dbg !1223
  %30 = mul i32 %29, -1640531535, !dbg !1223
  %31 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %32 = lshr i32 %31, 13, !dbg !1223
  %33 = add i32 %30, %32, !dbg !1236
  store i32 %33, ptr %2, align 4, !dbg !1237, !tbaa !10
  %34 = load i32, ptr %2, align 4, !dbg !1238, !tbaa !10
  store volatile i32 %34, ptr @sink, align 4, !dbg !1239, !tbaa !10
  %35 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %36 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %37 = xor i32 %35, %36, !dbg !1223
  %38 = mul i32 %37, -1640531535, !dbg !1223
  %39 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %40 = lshr i32 %39, 13, !dbg !1223
  %41 = add i32 %38, %40, !dbg !1240
  store i32 %41, ptr %2, align 4, !dbg !1241, !tbaa !10
  %42 = load i32, ptr %2, align 4, !dbg !1242, !tbaa !10
  store volatile i32 %42, ptr @sink, align 4, !dbg !1243, !tbaa !10
  %43 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %44 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %45 = xor i32 %43, %44, !dbg !1223
  %46 = mul i32 %45, -1640531535, !dbg !1223
  %47 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %48 = lshr i32 %47, 13, !dbg !1223
  %49 = add i32 %46, %48, !dbg !1244
  store i32 %49, ptr %2, align 4, !dbg !1245, !tbaa !10
  %50 = load i32, ptr %2, align 4, !dbg !1246, !tbaa !10
  store volatile i32 %50, ptr @sink, align 4, !dbg !1247, !tbaa !10
  %51 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %52 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %53 = xor i32 %51, %52, !dbg !1223
  %54 = mul i32 %53, -1640531535, !dbg !1223
  %55 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %56 = lshr i32 %55, 13, !dbg !1223
  %57 = add i32 %54, %56, !dbg !1248
  store i32 %57, ptr %2, align 4, !dbg !1249, !tbaa !10
  %58 = load i32, ptr %2, align 4, !dbg !1250, !tbaa !10
  store volatile i32 %58, ptr @sink, align 4, !dbg !1251, !tbaa !10
  %59 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %60 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %61 = xor i32 %59, %60, !dbg !1223
  %62 = mul i32 %61, -1640531535, !dbg !1223
  %63 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %64 = lshr i32 %63, 13, !dbg !1223
  %65 = add i32 %62, %64, !dbg !1252
  store i32 %65, ptr %2, align 4, !dbg !1253, !tbaa !10
  %66 = load i32, ptr %2, align 4, !dbg !1254, !tbaa !10
  store volatile i32 %66, ptr @sink, align 4, !dbg !1255, !tbaa !10
  %67 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %68 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %69 = xor i32 %67, %68, !dbg !1223
  %70 = mul i32 %69, -1640531535, !dbg !1223
  %71 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %72 = lshr i32 %71, 13, !dbg !1223
  %73 = add i32 %70, %72, !dbg !1256
  store i32 %73, ptr %2, align 4, !dbg !1257, !tbaa !10
  %74 = load i32, ptr %2, align 4, !dbg !1258, !tbaa !10
  store volatile i32 %74, ptr @sink, align 4, !dbg !1259, !tbaa !10
  %75 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %76 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %77 = xor i32 %75, %76, !dbg !1223
  %78 = mul i32 %77, -1640531535, !dbg !1223
  %79 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %80 = lshr i32 %79, 13, !dbg !1223
  %81 = add i32 %78, %80, !dbg !1260
  store i32 %81, ptr %2, align 4, !dbg !1261, !tbaa !10
  %82 = load i32, ptr %2, align 4, !dbg !1262, !tbaa !10
  store volatile i32 %82, ptr @sink, align 4, !dbg !1263, !tbaa !10
  %83 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %84 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %85 = xor i32 %83, %84, !dbg !1223
  %86 = mul i32 %85, -1640531535, !dbg !1223
  %87 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %88 = lshr i32 %87, 13, !dbg !1223
  %89 = add i32 %86, %88, !dbg !1264
  store i32 %89, ptr %2, align 4, !dbg !1265, !tbaa !10
  %90 = load i32, ptr %2, align 4, !dbg !1266, !tbaa !10
  store volatile i32 %90, ptr @sink, align 4, !dbg !1267, !tbaa !10
  %91 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %92 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %93 = xor i32 %91, %92, !dbg !1223
  %94 = mul i32 %93, -1640531535, !dbg !1223
  %95 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %96 = lshr i32 %95, 13, !dbg !1223
  %97 = add i32 %94, %96, !dbg !1268
  store i32 %97, ptr %2, align 4, !dbg !1269, !tbaa !10
  %98 = load i32, ptr %2, align 4, !dbg !1270, !tbaa !10
  store volatile i32 %98, ptr @sink, align 4, !dbg !1271, !tbaa !10
  %99 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %100 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %101 = xor i32 %99, %100, !dbg !1223
  %102 = mul i32 %101, -1640531535, !dbg !1223
  %103 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %104 = lshr i32 %103, 13, !dbg !1223
  %105 = add i32 %102, %104, !dbg !1272
  store i32 %105, ptr %2, align 4, !dbg !1273, !tbaa !10
  %106 = load i32, ptr %2, align 4, !dbg !1274, !tbaa !10
  store volatile i32 %106, ptr @sink, align 4, !dbg !1275, !tbaa !10
  %107 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %108 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %109 = xor i32 %107, %108, !dbg !1223
  %110 = mul i32 %109, -1640531535, !dbg !1223
  %111 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %112 = lshr i32 %111, 13, !dbg !1223
  %113 = add i32 %110, %112, !dbg !1276
  store i32 %113, ptr %2, align 4, !dbg !1277, !tbaa !10
  %114 = load i32, ptr %2, align 4, !dbg !1278, !tbaa !10
  store volatile i32 %114, ptr @sink, align 4, !dbg !1279, !tbaa !10
  %115 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %116 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %117 = xor i32 %115, %116, !dbg !1223
  %118 = mul i32 %117, -1640531535, !dbg !1223
  %119 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %120 = lshr i32 %119, 13, !dbg !1223
  %121 = add i32 %118, %120, !dbg !1280
  store i32 %121, ptr %2, align 4, !dbg !1281, !tbaa !10
  %122 = load i32, ptr %2, align 4, !dbg !1282, !tbaa !10
  store volatile i32 %122, ptr @sink, align 4, !dbg !1283, !tbaa !10
  %123 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %124 = load volatile i32, ptr @sink, align 4, !dbg !1223, !tbaa !10
  %125 = xor i32 %123, %124, !dbg !1223
  %126 = mul i32 %125, -1640531535, !dbg !1223
  %127 = load i32, ptr %2, align 4, !dbg !1222, !tbaa !10
  %128 = lshr i32 %127, 13, !dbg !1223
  %129 = add i32 %126, %128, !dbg !1284
  store i32 %129, ptr %2, align 4, !dbg !1285, !tbaa !10
  %130 = load i32, ptr %2, align 4, !dbg !1286, !tbaa !10
  store volatile i32 %130, ptr @sink, align 4, !dbg !1287, !tbaa !10
  %131 = load i32, ptr %2, align 4, !dbg !1288, !tbaa !10
  %132 = call i32 @scramble(i32 noundef %131), !dbg !1289
  ret i32 %132, !dbg !1290
}

; Function Attrs: nounwind uwtable
define dso_local i32 @main(i32 noundef %0, ptr noundef %1) #0 !dbg !1291 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  %5 = alloca ptr, align 8
  %6 = alloca i32, align 4
  %7 = alloca i32, align 4
  %8 = alloca i32, align 4
  store i32 0, ptr %3, align 4
  store i32 %0, ptr %4, align 4, !tbaa !10
  store ptr %1, ptr %5, align 8, !tbaa !1292
  call void @llvm.lifetime.start.p0(ptr %6) #6, !dbg !1295
  %9 = load i32, ptr %4, align 4, !dbg !1296, !tbaa !10
  %10 = icmp sgt i32 %9, 1, !dbg !1297
  br i1 %10, label %11, label %17, !dbg !1298

11:                                               ; preds = %2
  %12 = load ptr, ptr %5, align 8, !dbg !1299, !tbaa !1292
  %13 = getelementptr inbounds ptr, ptr %12, i64 1, !dbg !1299
  %14 = load ptr, ptr %13, align 8, !dbg !1299, !tbaa !1300
  %15 = call i64 @strtoul(ptr noundef %14, ptr noundef null, i32 noundef 10) #6, !dbg !1302
  %16 = trunc i64 %15 to i32, !dbg !1303
  br label %18, !dbg !1296

17:                                               ; preds = %2
  br label %18, !dbg !1296

18:                                               ; preds = %17, %11
  %19 = phi i32 [ %16, %11 ], [ 1000, %17 ], !dbg !1304
  store i32 %19, ptr %6, align 4, !dbg !1305, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr %7) #6, !dbg !1306
  store i32 1, ptr %7, align 4, !dbg !1307, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr %8) #6, !dbg !1308
  store i32 0, ptr %8, align 4, !dbg !1309, !tbaa !10
  br label %20, !dbg !1308

20:                                               ; preds = %69, %18
  %21 = load i32, ptr %8, align 4, !dbg !1310, !tbaa !10
  %22 = load i32, ptr %6, align 4, !dbg !1311, !tbaa !10
  %23 = icmp ult i32 %21, %22, !dbg !1312
  br i1 %23, label %25, label %24, !dbg !1313

24:                                               ; preds = %20
  call void @llvm.lifetime.end.p0(ptr %8) #6, !dbg !1314
  br label %72

25:                                               ; preds = %20
  %26 = load i32, ptr %7, align 4, !dbg !1315, !tbaa !10
  %27 = call i32 @add_path(i32 noundef %26), !dbg !1316
  store i32 %27, ptr %7, align 4, !dbg !1317, !tbaa !10
  %28 = load i32, ptr %7, align 4, !dbg !1318, !tbaa !10
  %29 = call i32 @sub_path(i32 noundef %28), !dbg !1319
  store i32 %29, ptr %7, align 4, !dbg !1320, !tbaa !10
  %30 = load i32, ptr %7, align 4, !dbg !1321, !tbaa !10
  %31 = load i32, ptr %7, align 4, !dbg !1322, !tbaa !10
  %32 = and i32 %31, 7, !dbg !1323
  %33 = add i32 6, %32, !dbg !1324
  %34 = call i32 @hot_loop(i32 noundef %30, i32 noundef %33), !dbg !1325
  store i32 %34, ptr %7, align 4, !dbg !1326, !tbaa !10
  %35 = load i32, ptr %7, align 4, !dbg !1327, !tbaa !10
  %36 = load i32, ptr %8, align 4, !dbg !1328, !tbaa !10
  %37 = and i32 %36, 1, !dbg !1329
  %38 = add i32 3, %37, !dbg !1330
  %39 = call i32 @tree_sum(i32 noundef %35, i32 noundef %38), !dbg !1331
  %40 = load i32, ptr %7, align 4, !dbg !1332, !tbaa !10
  %41 = add i32 %40, %39, !dbg !1333
  store i32 %41, ptr %7, align 4, !dbg !1334, !tbaa !10
  %42 = load i32, ptr %8, align 4, !dbg !1335, !tbaa !10
  %43 = and i32 %42, 7, !dbg !1336
  %44 = call i32 @is_even(i32 noundef %43), !dbg !1337
  %45 = load i32, ptr %7, align 4, !dbg !1338, !tbaa !10
  %46 = add i32 %45, %44, !dbg !1339
  store i32 %46, ptr %7, align 4, !dbg !1340, !tbaa !10
  %47 = load i32, ptr %7, align 4, !dbg !1341, !tbaa !10
  %48 = load i32, ptr %8, align 4, !dbg !1342, !tbaa !10
  %49 = and i32 %48, 15, !dbg !1343
  %50 = add i32 16, %49, !dbg !1344
  %51 = call i32 @dispatch(i32 noundef %47, i32 noundef %50), !dbg !1345
  store i32 %51, ptr %7, align 4, !dbg !1346, !tbaa !10
  %52 = load i32, ptr %7, align 4, !dbg !1347, !tbaa !10
  %53 = call i32 @pinned(i32 noundef %52), !dbg !1348
  store i32 %53, ptr %7, align 4, !dbg !1349, !tbaa !10
  %54 = load i32, ptr %7, align 4, !dbg !1350, !tbaa !10
  %55 = call i32 @bulky(i32 noundef %54), !dbg !1351
  store i32 %55, ptr %7, align 4, !dbg !1352, !tbaa !10
  %56 = load i32, ptr %8, align 4, !dbg !1353, !tbaa !10
  %57 = urem i32 %56, 256, !dbg !1354
  %58 = icmp eq i32 %57, 0, !dbg !1355
  br i1 %58, label %59, label %62, !dbg !1356

59:                                               ; preds = %25
  %60 = load i32, ptr %7, align 4, !dbg !1357, !tbaa !10
  %61 = call i32 @rare_path(i32 noundef %60), !dbg !1358
  store i32 %61, ptr %7, align 4, !dbg !1359, !tbaa !10
  br label %62, !dbg !1360

62:                                               ; preds = %59, %25
  %63 = load i32, ptr %4, align 4, !dbg !1361, !tbaa !10
  %64 = icmp sgt i32 %63, 5, !dbg !1362
  br i1 %64, label %65, label %68, !dbg !1363

65:                                               ; preds = %62
  %66 = load i32, ptr %7, align 4, !dbg !1364, !tbaa !10
  %67 = call i32 @never_called(i32 noundef %66), !dbg !1365
  store i32 %67, ptr %7, align 4, !dbg !1366, !tbaa !10
  br label %68, !dbg !1367

68:                                               ; preds = %65, %62
  br label %69, !dbg !1368

69:                                               ; preds = %68
  %70 = load i32, ptr %8, align 4, !dbg !1369, !tbaa !10
  %71 = add i32 %70, 1, !dbg !1370
  store i32 %71, ptr %8, align 4, !dbg !1371, !tbaa !10
  br label %20, !dbg !1314, !llvm.loop !1372

72:                                               ; preds = %24
  %73 = load i32, ptr %7, align 4, !dbg !1374, !tbaa !10
  %74 = call i32 (ptr, ...) @printf(ptr noundef @.str, i32 noundef %73), !dbg !1375
  call void @llvm.lifetime.end.p0(ptr %7) #6, !dbg !1376
  call void @llvm.lifetime.end.p0(ptr %6) #6, !dbg !1376
  ret i32 0, !dbg !1377
}

; Function Attrs: nounwind
declare !dbg !1378 i64 @strtoul(ptr noundef, ptr noundef, i32 noundef) #4

declare !dbg !1380 i32 @printf(ptr noundef, ...) #5

attributes #0 = { nounwind uwtable "disable-tail-calls"="true" "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" "use-sample-profile" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind uwtable "disable-tail-calls"="true" "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "sample-profile-suffix-elision-policy"="selected" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" "use-sample-profile" }
attributes #3 = { noinline nounwind uwtable "disable-tail-calls"="true" "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" "use-sample-profile" }
attributes #4 = { nounwind "disable-tail-calls"="true" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { "disable-tail-calls"="true" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nounwind }
attributes #7 = { "sample-profile-suffix-elision-policy"="selected" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}
!llvm.ident = !{!9}
!llvm.errno.tbaa = !{!10}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, debugInfoForProfiling: true, nameTableKind: None)
!1 = !DIFile(filename: "toy.c", directory: ".", checksumkind: CSK_MD5, checksum: "9ca0b195e902ed8cb12b61a753e64a86")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!10 = !{!11, !11, i64 0}
!11 = !{!"int", !12, i64 0}
!12 = !{!"omnipotent char", !13, i64 0}
!13 = !{!"Simple C/C++ TBAA"}
!14 = distinct !DISubprogram(name: "scalar_add", scope: !1, file: !1, line: 23, type: !15, scopeLine: 23, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!15 = !DISubroutineType(types: !16)
!16 = !{}
!17 = !DILocation(line: 24, column: 10, scope: !14)
!18 = !DILocation(line: 24, column: 3, scope: !14)
!19 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 1, atomRank: 2)
!20 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 1, atomRank: 1)
!21 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 2, atomRank: 2)
!22 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 2, atomRank: 1)
!23 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 3, atomRank: 2)
!24 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 3, atomRank: 1)
!25 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 4, atomRank: 2)
!26 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 4, atomRank: 1)
!27 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 5, atomRank: 2)
!28 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 5, atomRank: 1)
!29 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 6, atomRank: 2)
!30 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 6, atomRank: 1)
!31 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 7, atomRank: 2)
!32 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 7, atomRank: 1)
!33 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 8, atomRank: 2)
!34 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 8, atomRank: 1)
!35 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 9, atomRank: 2)
!36 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 9, atomRank: 1)
!37 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 10, atomRank: 2)
!38 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 10, atomRank: 1)
!39 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 11, atomRank: 2)
!40 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 11, atomRank: 1)
!41 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 12, atomRank: 2)
!42 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 12, atomRank: 1)
!43 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 13, atomRank: 2)
!44 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 13, atomRank: 1)
!45 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 14, atomRank: 2)
!46 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 14, atomRank: 1)
!47 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 15, atomRank: 2)
!48 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 15, atomRank: 1)
!49 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 16, atomRank: 2)
!50 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 16, atomRank: 1)
!51 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 17, atomRank: 2)
!52 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 17, atomRank: 1)
!53 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 18, atomRank: 2)
!54 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 18, atomRank: 1)
!55 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 19, atomRank: 2)
!56 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 19, atomRank: 1)
!57 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 20, atomRank: 2)
!58 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 20, atomRank: 1)
!59 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 21, atomRank: 2)
!60 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 21, atomRank: 1)
!61 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 22, atomRank: 2)
!62 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 22, atomRank: 1)
!63 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 23, atomRank: 2)
!64 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 23, atomRank: 1)
!65 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 24, atomRank: 2)
!66 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 24, atomRank: 1)
!67 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 25, atomRank: 2)
!68 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 25, atomRank: 1)
!69 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 26, atomRank: 2)
!70 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 26, atomRank: 1)
!71 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 27, atomRank: 2)
!72 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 27, atomRank: 1)
!73 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 28, atomRank: 2)
!74 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 28, atomRank: 1)
!75 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 29, atomRank: 2)
!76 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 29, atomRank: 1)
!77 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 30, atomRank: 2)
!78 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 30, atomRank: 1)
!79 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 31, atomRank: 2)
!80 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 31, atomRank: 1)
!81 = !DILocation(line: 24, column: 10, scope: !14, atomGroup: 32, atomRank: 2)
!82 = !DILocation(line: 24, column: 3, scope: !14, atomGroup: 32, atomRank: 1)
!83 = !DILocation(line: 25, column: 10, scope: !14)
!84 = !DILocation(line: 25, column: 14, scope: !14)
!85 = !DILocation(line: 25, column: 12, scope: !14, atomGroup: 33, atomRank: 2)
!86 = !DILocation(line: 25, column: 3, scope: !14, atomGroup: 33, atomRank: 1)
!87 = distinct !DISubprogram(name: "scalar_sub", scope: !1, file: !1, line: 28, type: !15, scopeLine: 28, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!88 = !DILocation(line: 29, column: 10, scope: !87)
!89 = !DILocation(line: 29, column: 3, scope: !87)
!90 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 1, atomRank: 2)
!91 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 1, atomRank: 1)
!92 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 2, atomRank: 2)
!93 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 2, atomRank: 1)
!94 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 3, atomRank: 2)
!95 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 3, atomRank: 1)
!96 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 4, atomRank: 2)
!97 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 4, atomRank: 1)
!98 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 5, atomRank: 2)
!99 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 5, atomRank: 1)
!100 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 6, atomRank: 2)
!101 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 6, atomRank: 1)
!102 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 7, atomRank: 2)
!103 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 7, atomRank: 1)
!104 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 8, atomRank: 2)
!105 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 8, atomRank: 1)
!106 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 9, atomRank: 2)
!107 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 9, atomRank: 1)
!108 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 10, atomRank: 2)
!109 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 10, atomRank: 1)
!110 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 11, atomRank: 2)
!111 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 11, atomRank: 1)
!112 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 12, atomRank: 2)
!113 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 12, atomRank: 1)
!114 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 13, atomRank: 2)
!115 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 13, atomRank: 1)
!116 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 14, atomRank: 2)
!117 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 14, atomRank: 1)
!118 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 15, atomRank: 2)
!119 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 15, atomRank: 1)
!120 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 16, atomRank: 2)
!121 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 16, atomRank: 1)
!122 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 17, atomRank: 2)
!123 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 17, atomRank: 1)
!124 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 18, atomRank: 2)
!125 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 18, atomRank: 1)
!126 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 19, atomRank: 2)
!127 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 19, atomRank: 1)
!128 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 20, atomRank: 2)
!129 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 20, atomRank: 1)
!130 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 21, atomRank: 2)
!131 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 21, atomRank: 1)
!132 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 22, atomRank: 2)
!133 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 22, atomRank: 1)
!134 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 23, atomRank: 2)
!135 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 23, atomRank: 1)
!136 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 24, atomRank: 2)
!137 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 24, atomRank: 1)
!138 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 25, atomRank: 2)
!139 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 25, atomRank: 1)
!140 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 26, atomRank: 2)
!141 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 26, atomRank: 1)
!142 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 27, atomRank: 2)
!143 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 27, atomRank: 1)
!144 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 28, atomRank: 2)
!145 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 28, atomRank: 1)
!146 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 29, atomRank: 2)
!147 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 29, atomRank: 1)
!148 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 30, atomRank: 2)
!149 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 30, atomRank: 1)
!150 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 31, atomRank: 2)
!151 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 31, atomRank: 1)
!152 = !DILocation(line: 29, column: 10, scope: !87, atomGroup: 32, atomRank: 2)
!153 = !DILocation(line: 29, column: 3, scope: !87, atomGroup: 32, atomRank: 1)
!154 = !DILocation(line: 30, column: 10, scope: !87)
!155 = !DILocation(line: 30, column: 14, scope: !87)
!156 = !DILocation(line: 30, column: 12, scope: !87, atomGroup: 33, atomRank: 2)
!157 = !DILocation(line: 30, column: 3, scope: !87, atomGroup: 33, atomRank: 1)
!158 = distinct !DISubprogram(name: "combine", scope: !1, file: !1, line: 33, type: !15, scopeLine: 33, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!159 = !DILocation(line: 34, column: 10, scope: !158)
!160 = !DILocation(line: 34, column: 3, scope: !158)
!161 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 1, atomRank: 2)
!162 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 1, atomRank: 1)
!163 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 2, atomRank: 2)
!164 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 2, atomRank: 1)
!165 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 3, atomRank: 2)
!166 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 3, atomRank: 1)
!167 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 4, atomRank: 2)
!168 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 4, atomRank: 1)
!169 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 5, atomRank: 2)
!170 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 5, atomRank: 1)
!171 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 6, atomRank: 2)
!172 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 6, atomRank: 1)
!173 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 7, atomRank: 2)
!174 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 7, atomRank: 1)
!175 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 8, atomRank: 2)
!176 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 8, atomRank: 1)
!177 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 9, atomRank: 2)
!178 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 9, atomRank: 1)
!179 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 10, atomRank: 2)
!180 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 10, atomRank: 1)
!181 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 11, atomRank: 2)
!182 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 11, atomRank: 1)
!183 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 12, atomRank: 2)
!184 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 12, atomRank: 1)
!185 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 13, atomRank: 2)
!186 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 13, atomRank: 1)
!187 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 14, atomRank: 2)
!188 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 14, atomRank: 1)
!189 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 15, atomRank: 2)
!190 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 15, atomRank: 1)
!191 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 16, atomRank: 2)
!192 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 16, atomRank: 1)
!193 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 17, atomRank: 2)
!194 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 17, atomRank: 1)
!195 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 18, atomRank: 2)
!196 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 18, atomRank: 1)
!197 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 19, atomRank: 2)
!198 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 19, atomRank: 1)
!199 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 20, atomRank: 2)
!200 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 20, atomRank: 1)
!201 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 21, atomRank: 2)
!202 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 21, atomRank: 1)
!203 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 22, atomRank: 2)
!204 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 22, atomRank: 1)
!205 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 23, atomRank: 2)
!206 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 23, atomRank: 1)
!207 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 24, atomRank: 2)
!208 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 24, atomRank: 1)
!209 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 25, atomRank: 2)
!210 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 25, atomRank: 1)
!211 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 26, atomRank: 2)
!212 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 26, atomRank: 1)
!213 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 27, atomRank: 2)
!214 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 27, atomRank: 1)
!215 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 28, atomRank: 2)
!216 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 28, atomRank: 1)
!217 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 29, atomRank: 2)
!218 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 29, atomRank: 1)
!219 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 30, atomRank: 2)
!220 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 30, atomRank: 1)
!221 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 31, atomRank: 2)
!222 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 31, atomRank: 1)
!223 = !DILocation(line: 34, column: 10, scope: !158, atomGroup: 32, atomRank: 2)
!224 = !DILocation(line: 34, column: 3, scope: !158, atomGroup: 32, atomRank: 1)
!225 = !DILocation(line: 35, column: 7, scope: !158)
!226 = !DILocation(line: 35, column: 7, scope: !158, atomGroup: 33, atomRank: 2)
!227 = !DILocation(line: 35, column: 7, scope: !158, atomGroup: 33, atomRank: 1)
!228 = !DILocation(line: 36, column: 23, scope: !158)
!229 = !DILocation(line: 36, column: 26, scope: !158)
!230 = !DILocation(line: 36, column: 12, scope: !158, atomGroup: 34, atomRank: 2)
!231 = !DILocation(line: 36, column: 5, scope: !158, atomGroup: 34, atomRank: 1)
!232 = !DILocation(line: 37, column: 21, scope: !158)
!233 = !DILocation(line: 37, column: 24, scope: !158)
!234 = !DILocation(line: 37, column: 10, scope: !158, atomGroup: 35, atomRank: 2)
!235 = !DILocation(line: 37, column: 3, scope: !158, atomGroup: 35, atomRank: 1)
!236 = !DILocation(line: 38, column: 1, scope: !158, atomGroup: 36, atomRank: 2)
!237 = !DILocation(line: 38, column: 1, scope: !158, atomGroup: 36, atomRank: 1)
!238 = distinct !DISubprogram(name: "add_path", scope: !1, file: !1, line: 40, type: !15, scopeLine: 40, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!239 = !DILocation(line: 41, column: 8, scope: !238)
!240 = !DILocation(line: 41, column: 17, scope: !238, atomGroup: 1, atomRank: 1)
!241 = !DILocation(line: 41, column: 24, scope: !238)
!242 = !DILocation(line: 41, column: 33, scope: !238)
!243 = !DILocation(line: 41, column: 35, scope: !238)
!244 = !DILocation(line: 41, column: 30, scope: !238)
!245 = !DILocation(line: 41, column: 26, scope: !238, atomGroup: 2, atomRank: 1)
!246 = !DILocation(line: 41, column: 3, scope: !238, atomGroup: 3, atomRank: 1)
!247 = !DILocation(line: 41, column: 3, scope: !238)
!248 = !DILocation(line: 42, column: 17, scope: !238)
!249 = !DILocation(line: 42, column: 20, scope: !238)
!250 = !DILocation(line: 42, column: 9, scope: !238, atomGroup: 4, atomRank: 2)
!251 = !DILocation(line: 42, column: 7, scope: !238, atomGroup: 4, atomRank: 1)
!252 = !DILocation(line: 42, column: 5, scope: !238, atomGroup: 6, atomRank: 1)
!253 = !DILocation(line: 41, column: 42, scope: !238)
!254 = !DILocation(line: 41, column: 42, scope: !238, atomGroup: 5, atomRank: 2)
!255 = !DILocation(line: 41, column: 42, scope: !238, atomGroup: 5, atomRank: 1)
!256 = distinct !{!256, !247, !257, !258}
!257 = !DILocation(line: 42, column: 24, scope: !238)
!258 = !{!"llvm.loop.mustprogress"}
!259 = !DILocation(line: 43, column: 10, scope: !238, atomGroup: 7, atomRank: 2)
!260 = !DILocation(line: 43, column: 3, scope: !238, atomGroup: 7, atomRank: 1)
!261 = distinct !DISubprogram(name: "sub_path", scope: !1, file: !1, line: 46, type: !15, scopeLine: 46, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!262 = !DILocation(line: 47, column: 8, scope: !261)
!263 = !DILocation(line: 47, column: 17, scope: !261, atomGroup: 1, atomRank: 1)
!264 = !DILocation(line: 47, column: 24, scope: !261)
!265 = !DILocation(line: 47, column: 33, scope: !261)
!266 = !DILocation(line: 47, column: 35, scope: !261)
!267 = !DILocation(line: 47, column: 30, scope: !261)
!268 = !DILocation(line: 47, column: 26, scope: !261, atomGroup: 2, atomRank: 1)
!269 = !DILocation(line: 47, column: 3, scope: !261, atomGroup: 3, atomRank: 1)
!270 = !DILocation(line: 47, column: 3, scope: !261)
!271 = !DILocation(line: 48, column: 17, scope: !261)
!272 = !DILocation(line: 48, column: 20, scope: !261)
!273 = !DILocation(line: 48, column: 9, scope: !261, atomGroup: 4, atomRank: 2)
!274 = !DILocation(line: 48, column: 7, scope: !261, atomGroup: 4, atomRank: 1)
!275 = !DILocation(line: 48, column: 5, scope: !261, atomGroup: 6, atomRank: 1)
!276 = !DILocation(line: 47, column: 42, scope: !261)
!277 = !DILocation(line: 47, column: 42, scope: !261, atomGroup: 5, atomRank: 2)
!278 = !DILocation(line: 47, column: 42, scope: !261, atomGroup: 5, atomRank: 1)
!279 = distinct !{!279, !270, !280, !258}
!280 = !DILocation(line: 48, column: 24, scope: !261)
!281 = !DILocation(line: 49, column: 10, scope: !261, atomGroup: 7, atomRank: 2)
!282 = !DILocation(line: 49, column: 3, scope: !261, atomGroup: 7, atomRank: 1)
!283 = distinct !DISubprogram(name: "scramble", scope: !1, file: !1, line: 52, type: !15, scopeLine: 52, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!284 = !DILocation(line: 53, column: 10, scope: !283)
!285 = !DILocation(line: 53, column: 3, scope: !283)
!286 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 1, atomRank: 2)
!287 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 1, atomRank: 1)
!288 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 2, atomRank: 2)
!289 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 2, atomRank: 1)
!290 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 3, atomRank: 2)
!291 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 3, atomRank: 1)
!292 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 4, atomRank: 2)
!293 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 4, atomRank: 1)
!294 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 5, atomRank: 2)
!295 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 5, atomRank: 1)
!296 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 6, atomRank: 2)
!297 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 6, atomRank: 1)
!298 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 7, atomRank: 2)
!299 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 7, atomRank: 1)
!300 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 8, atomRank: 2)
!301 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 8, atomRank: 1)
!302 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 9, atomRank: 2)
!303 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 9, atomRank: 1)
!304 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 10, atomRank: 2)
!305 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 10, atomRank: 1)
!306 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 11, atomRank: 2)
!307 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 11, atomRank: 1)
!308 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 12, atomRank: 2)
!309 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 12, atomRank: 1)
!310 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 13, atomRank: 2)
!311 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 13, atomRank: 1)
!312 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 14, atomRank: 2)
!313 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 14, atomRank: 1)
!314 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 15, atomRank: 2)
!315 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 15, atomRank: 1)
!316 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 16, atomRank: 2)
!317 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 16, atomRank: 1)
!318 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 17, atomRank: 2)
!319 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 17, atomRank: 1)
!320 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 18, atomRank: 2)
!321 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 18, atomRank: 1)
!322 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 19, atomRank: 2)
!323 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 19, atomRank: 1)
!324 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 20, atomRank: 2)
!325 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 20, atomRank: 1)
!326 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 21, atomRank: 2)
!327 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 21, atomRank: 1)
!328 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 22, atomRank: 2)
!329 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 22, atomRank: 1)
!330 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 23, atomRank: 2)
!331 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 23, atomRank: 1)
!332 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 24, atomRank: 2)
!333 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 24, atomRank: 1)
!334 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 25, atomRank: 2)
!335 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 25, atomRank: 1)
!336 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 26, atomRank: 2)
!337 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 26, atomRank: 1)
!338 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 27, atomRank: 2)
!339 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 27, atomRank: 1)
!340 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 28, atomRank: 2)
!341 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 28, atomRank: 1)
!342 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 29, atomRank: 2)
!343 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 29, atomRank: 1)
!344 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 30, atomRank: 2)
!345 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 30, atomRank: 1)
!346 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 31, atomRank: 2)
!347 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 31, atomRank: 1)
!348 = !DILocation(line: 53, column: 10, scope: !283, atomGroup: 32, atomRank: 2)
!349 = !DILocation(line: 53, column: 3, scope: !283, atomGroup: 32, atomRank: 1)
!350 = !DILocation(line: 54, column: 17, scope: !283)
!351 = !DILocation(line: 54, column: 10, scope: !283, atomGroup: 33, atomRank: 2)
!352 = !DILocation(line: 54, column: 3, scope: !283, atomGroup: 33, atomRank: 1)
!353 = distinct !DISubprogram(name: "rotate", linkageName: "_ZL6rotateji.__uniq.104245200571041449201233607157578013261", scope: !1, file: !1, line: 21, type: !15, scopeLine: 21, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!354 = !DILocation(line: 21, column: 53, scope: !353)
!355 = !DILocation(line: 21, column: 58, scope: !353)
!356 = !DILocation(line: 21, column: 55, scope: !353)
!357 = !DILocation(line: 21, column: 63, scope: !353)
!358 = !DILocation(line: 21, column: 74, scope: !353)
!359 = !DILocation(line: 21, column: 72, scope: !353)
!360 = !DILocation(line: 21, column: 65, scope: !353)
!361 = !DILocation(line: 21, column: 61, scope: !353, atomGroup: 1, atomRank: 2)
!362 = !DILocation(line: 21, column: 46, scope: !353, atomGroup: 1, atomRank: 1)
!363 = distinct !DISubprogram(name: "hot_loop", scope: !1, file: !1, line: 57, type: !15, scopeLine: 57, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!364 = !DILocation(line: 58, column: 3, scope: !363)
!365 = !DILocation(line: 58, column: 11, scope: !363)
!366 = !DILocation(line: 58, column: 11, scope: !363, atomGroup: 1, atomRank: 2)
!367 = !DILocation(line: 58, column: 11, scope: !363, atomGroup: 1, atomRank: 1)
!368 = !DILocation(line: 58, column: 3, scope: !363, atomGroup: 2, atomRank: 1)
!369 = !DILocation(line: 58, column: 3, scope: !363, atomGroup: 3, atomRank: 1)
!370 = !DILocation(line: 59, column: 18, scope: !363)
!371 = !DILocation(line: 59, column: 9, scope: !363, atomGroup: 4, atomRank: 2)
!372 = !DILocation(line: 59, column: 7, scope: !363, atomGroup: 4, atomRank: 1)
!373 = distinct !{!373, !364, !374, !258}
!374 = !DILocation(line: 59, column: 19, scope: !363)
!375 = !DILocation(line: 60, column: 10, scope: !363, atomGroup: 5, atomRank: 2)
!376 = !DILocation(line: 60, column: 3, scope: !363, atomGroup: 5, atomRank: 1)
!377 = distinct !DISubprogram(name: "rare_path", scope: !1, file: !1, line: 63, type: !15, scopeLine: 63, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!378 = !DILocation(line: 64, column: 10, scope: !377)
!379 = !DILocation(line: 64, column: 3, scope: !377)
!380 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 1, atomRank: 2)
!381 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 1, atomRank: 1)
!382 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 2, atomRank: 2)
!383 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 2, atomRank: 1)
!384 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 3, atomRank: 2)
!385 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 3, atomRank: 1)
!386 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 4, atomRank: 2)
!387 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 4, atomRank: 1)
!388 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 5, atomRank: 2)
!389 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 5, atomRank: 1)
!390 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 6, atomRank: 2)
!391 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 6, atomRank: 1)
!392 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 7, atomRank: 2)
!393 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 7, atomRank: 1)
!394 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 8, atomRank: 2)
!395 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 8, atomRank: 1)
!396 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 9, atomRank: 2)
!397 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 9, atomRank: 1)
!398 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 10, atomRank: 2)
!399 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 10, atomRank: 1)
!400 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 11, atomRank: 2)
!401 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 11, atomRank: 1)
!402 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 12, atomRank: 2)
!403 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 12, atomRank: 1)
!404 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 13, atomRank: 2)
!405 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 13, atomRank: 1)
!406 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 14, atomRank: 2)
!407 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 14, atomRank: 1)
!408 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 15, atomRank: 2)
!409 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 15, atomRank: 1)
!410 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 16, atomRank: 2)
!411 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 16, atomRank: 1)
!412 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 17, atomRank: 2)
!413 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 17, atomRank: 1)
!414 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 18, atomRank: 2)
!415 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 18, atomRank: 1)
!416 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 19, atomRank: 2)
!417 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 19, atomRank: 1)
!418 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 20, atomRank: 2)
!419 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 20, atomRank: 1)
!420 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 21, atomRank: 2)
!421 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 21, atomRank: 1)
!422 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 22, atomRank: 2)
!423 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 22, atomRank: 1)
!424 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 23, atomRank: 2)
!425 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 23, atomRank: 1)
!426 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 24, atomRank: 2)
!427 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 24, atomRank: 1)
!428 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 25, atomRank: 2)
!429 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 25, atomRank: 1)
!430 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 26, atomRank: 2)
!431 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 26, atomRank: 1)
!432 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 27, atomRank: 2)
!433 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 27, atomRank: 1)
!434 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 28, atomRank: 2)
!435 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 28, atomRank: 1)
!436 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 29, atomRank: 2)
!437 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 29, atomRank: 1)
!438 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 30, atomRank: 2)
!439 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 30, atomRank: 1)
!440 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 31, atomRank: 2)
!441 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 31, atomRank: 1)
!442 = !DILocation(line: 64, column: 10, scope: !377, atomGroup: 32, atomRank: 2)
!443 = !DILocation(line: 64, column: 3, scope: !377, atomGroup: 32, atomRank: 1)
!444 = !DILocation(line: 65, column: 19, scope: !377)
!445 = !DILocation(line: 65, column: 10, scope: !377)
!446 = !DILocation(line: 65, column: 22, scope: !377, atomGroup: 33, atomRank: 2)
!447 = !DILocation(line: 65, column: 3, scope: !377, atomGroup: 33, atomRank: 1)
!448 = distinct !DISubprogram(name: "tree_sum", scope: !1, file: !1, line: 68, type: !15, scopeLine: 68, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!449 = !DILocation(line: 69, column: 7, scope: !448)
!450 = !DILocation(line: 69, column: 13, scope: !448, atomGroup: 1, atomRank: 2)
!451 = !DILocation(line: 69, column: 13, scope: !448, atomGroup: 1, atomRank: 1)
!452 = !DILocation(line: 70, column: 19, scope: !448)
!453 = !DILocation(line: 70, column: 12, scope: !448, atomGroup: 2, atomRank: 2)
!454 = !DILocation(line: 70, column: 5, scope: !448, atomGroup: 2, atomRank: 1)
!455 = !DILocation(line: 71, column: 3, scope: !448)
!456 = !DILocation(line: 71, column: 32, scope: !448)
!457 = !DILocation(line: 71, column: 30, scope: !448)
!458 = !DILocation(line: 71, column: 38, scope: !448)
!459 = !DILocation(line: 71, column: 44, scope: !448)
!460 = !DILocation(line: 71, column: 19, scope: !448, atomGroup: 3, atomRank: 2)
!461 = !DILocation(line: 71, column: 12, scope: !448, atomGroup: 3, atomRank: 1)
!462 = !DILocation(line: 72, column: 3, scope: !448)
!463 = !DILocation(line: 72, column: 33, scope: !448)
!464 = !DILocation(line: 72, column: 31, scope: !448)
!465 = !DILocation(line: 72, column: 38, scope: !448)
!466 = !DILocation(line: 72, column: 43, scope: !448)
!467 = !DILocation(line: 72, column: 49, scope: !448)
!468 = !DILocation(line: 72, column: 20, scope: !448, atomGroup: 4, atomRank: 2)
!469 = !DILocation(line: 72, column: 12, scope: !448, atomGroup: 4, atomRank: 1)
!470 = !DILocation(line: 73, column: 10, scope: !448)
!471 = !DILocation(line: 73, column: 15, scope: !448)
!472 = !DILocation(line: 73, column: 21, scope: !448)
!473 = !DILocation(line: 73, column: 19, scope: !448, atomGroup: 5, atomRank: 2)
!474 = !DILocation(line: 73, column: 3, scope: !448, atomGroup: 5, atomRank: 1)
!475 = !DILocation(line: 74, column: 1, scope: !448)
!476 = !DILocation(line: 74, column: 1, scope: !448, atomGroup: 6, atomRank: 2)
!477 = !DILocation(line: 74, column: 1, scope: !448, atomGroup: 6, atomRank: 1)
!478 = distinct !DISubprogram(name: "is_even", scope: !1, file: !1, line: 78, type: !15, scopeLine: 78, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!479 = !DILocation(line: 79, column: 3, scope: !478)
!480 = !DILocation(line: 79, column: 16, scope: !478, atomGroup: 1, atomRank: 2)
!481 = !DILocation(line: 79, column: 12, scope: !478, atomGroup: 1, atomRank: 1)
!482 = !DILocation(line: 80, column: 10, scope: !478)
!483 = !DILocation(line: 80, column: 3, scope: !478)
!484 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 2, atomRank: 2)
!485 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 2, atomRank: 1)
!486 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 3, atomRank: 2)
!487 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 3, atomRank: 1)
!488 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 4, atomRank: 2)
!489 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 4, atomRank: 1)
!490 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 5, atomRank: 2)
!491 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 5, atomRank: 1)
!492 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 6, atomRank: 2)
!493 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 6, atomRank: 1)
!494 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 7, atomRank: 2)
!495 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 7, atomRank: 1)
!496 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 8, atomRank: 2)
!497 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 8, atomRank: 1)
!498 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 9, atomRank: 2)
!499 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 9, atomRank: 1)
!500 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 10, atomRank: 2)
!501 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 10, atomRank: 1)
!502 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 11, atomRank: 2)
!503 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 11, atomRank: 1)
!504 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 12, atomRank: 2)
!505 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 12, atomRank: 1)
!506 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 13, atomRank: 2)
!507 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 13, atomRank: 1)
!508 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 14, atomRank: 2)
!509 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 14, atomRank: 1)
!510 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 15, atomRank: 2)
!511 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 15, atomRank: 1)
!512 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 16, atomRank: 2)
!513 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 16, atomRank: 1)
!514 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 17, atomRank: 2)
!515 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 17, atomRank: 1)
!516 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 18, atomRank: 2)
!517 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 18, atomRank: 1)
!518 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 19, atomRank: 2)
!519 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 19, atomRank: 1)
!520 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 20, atomRank: 2)
!521 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 20, atomRank: 1)
!522 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 21, atomRank: 2)
!523 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 21, atomRank: 1)
!524 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 22, atomRank: 2)
!525 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 22, atomRank: 1)
!526 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 23, atomRank: 2)
!527 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 23, atomRank: 1)
!528 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 24, atomRank: 2)
!529 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 24, atomRank: 1)
!530 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 25, atomRank: 2)
!531 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 25, atomRank: 1)
!532 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 26, atomRank: 2)
!533 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 26, atomRank: 1)
!534 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 27, atomRank: 2)
!535 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 27, atomRank: 1)
!536 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 28, atomRank: 2)
!537 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 28, atomRank: 1)
!538 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 29, atomRank: 2)
!539 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 29, atomRank: 1)
!540 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 30, atomRank: 2)
!541 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 30, atomRank: 1)
!542 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 31, atomRank: 2)
!543 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 31, atomRank: 1)
!544 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 32, atomRank: 2)
!545 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 32, atomRank: 1)
!546 = !DILocation(line: 80, column: 10, scope: !478, atomGroup: 33, atomRank: 2)
!547 = !DILocation(line: 80, column: 3, scope: !478, atomGroup: 33, atomRank: 1)
!548 = !DILocation(line: 81, column: 10, scope: !478)
!549 = !DILocation(line: 81, column: 12, scope: !478, atomGroup: 35, atomRank: 2)
!550 = !DILocation(line: 81, column: 10, scope: !478, atomGroup: 35, atomRank: 1)
!551 = !DILocation(line: 81, column: 30, scope: !478)
!552 = !DILocation(line: 81, column: 32, scope: !478)
!553 = !DILocation(line: 81, column: 23, scope: !478)
!554 = !DILocation(line: 81, column: 10, scope: !478, atomGroup: 36, atomRank: 2)
!555 = !DILocation(line: 82, column: 1, scope: !478)
!556 = !DILocation(line: 81, column: 3, scope: !478, atomGroup: 36, atomRank: 1)
!557 = distinct !DISubprogram(name: "is_odd", scope: !1, file: !1, line: 84, type: !15, scopeLine: 84, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!558 = !DILocation(line: 85, column: 3, scope: !557)
!559 = !DILocation(line: 85, column: 16, scope: !557, atomGroup: 1, atomRank: 2)
!560 = !DILocation(line: 85, column: 12, scope: !557, atomGroup: 1, atomRank: 1)
!561 = !DILocation(line: 86, column: 10, scope: !557)
!562 = !DILocation(line: 86, column: 3, scope: !557)
!563 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 2, atomRank: 2)
!564 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 2, atomRank: 1)
!565 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 3, atomRank: 2)
!566 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 3, atomRank: 1)
!567 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 4, atomRank: 2)
!568 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 4, atomRank: 1)
!569 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 5, atomRank: 2)
!570 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 5, atomRank: 1)
!571 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 6, atomRank: 2)
!572 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 6, atomRank: 1)
!573 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 7, atomRank: 2)
!574 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 7, atomRank: 1)
!575 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 8, atomRank: 2)
!576 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 8, atomRank: 1)
!577 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 9, atomRank: 2)
!578 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 9, atomRank: 1)
!579 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 10, atomRank: 2)
!580 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 10, atomRank: 1)
!581 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 11, atomRank: 2)
!582 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 11, atomRank: 1)
!583 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 12, atomRank: 2)
!584 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 12, atomRank: 1)
!585 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 13, atomRank: 2)
!586 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 13, atomRank: 1)
!587 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 14, atomRank: 2)
!588 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 14, atomRank: 1)
!589 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 15, atomRank: 2)
!590 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 15, atomRank: 1)
!591 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 16, atomRank: 2)
!592 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 16, atomRank: 1)
!593 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 17, atomRank: 2)
!594 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 17, atomRank: 1)
!595 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 18, atomRank: 2)
!596 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 18, atomRank: 1)
!597 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 19, atomRank: 2)
!598 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 19, atomRank: 1)
!599 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 20, atomRank: 2)
!600 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 20, atomRank: 1)
!601 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 21, atomRank: 2)
!602 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 21, atomRank: 1)
!603 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 22, atomRank: 2)
!604 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 22, atomRank: 1)
!605 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 23, atomRank: 2)
!606 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 23, atomRank: 1)
!607 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 24, atomRank: 2)
!608 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 24, atomRank: 1)
!609 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 25, atomRank: 2)
!610 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 25, atomRank: 1)
!611 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 26, atomRank: 2)
!612 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 26, atomRank: 1)
!613 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 27, atomRank: 2)
!614 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 27, atomRank: 1)
!615 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 28, atomRank: 2)
!616 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 28, atomRank: 1)
!617 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 29, atomRank: 2)
!618 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 29, atomRank: 1)
!619 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 30, atomRank: 2)
!620 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 30, atomRank: 1)
!621 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 31, atomRank: 2)
!622 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 31, atomRank: 1)
!623 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 32, atomRank: 2)
!624 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 32, atomRank: 1)
!625 = !DILocation(line: 86, column: 10, scope: !557, atomGroup: 33, atomRank: 2)
!626 = !DILocation(line: 86, column: 3, scope: !557, atomGroup: 33, atomRank: 1)
!627 = !DILocation(line: 87, column: 10, scope: !557)
!628 = !DILocation(line: 87, column: 12, scope: !557, atomGroup: 35, atomRank: 2)
!629 = !DILocation(line: 87, column: 10, scope: !557, atomGroup: 35, atomRank: 1)
!630 = !DILocation(line: 87, column: 31, scope: !557)
!631 = !DILocation(line: 87, column: 33, scope: !557)
!632 = !DILocation(line: 87, column: 23, scope: !557)
!633 = !DILocation(line: 87, column: 10, scope: !557, atomGroup: 36, atomRank: 2)
!634 = !DILocation(line: 88, column: 1, scope: !557)
!635 = !DILocation(line: 87, column: 3, scope: !557, atomGroup: 36, atomRank: 1)
!636 = distinct !DISubprogram(name: "op_hot", scope: !1, file: !1, line: 90, type: !15, scopeLine: 90, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!637 = !DILocation(line: 90, column: 38, scope: !636)
!638 = !DILocation(line: 90, column: 40, scope: !636)
!639 = !DILocation(line: 90, column: 44, scope: !636, atomGroup: 1, atomRank: 2)
!640 = !DILocation(line: 90, column: 31, scope: !636, atomGroup: 1, atomRank: 1)
!641 = distinct !DISubprogram(name: "op_warm", scope: !1, file: !1, line: 91, type: !15, scopeLine: 91, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!642 = !DILocation(line: 91, column: 46, scope: !641)
!643 = !DILocation(line: 91, column: 39, scope: !641)
!644 = !DILocation(line: 91, column: 53, scope: !641, atomGroup: 1, atomRank: 2)
!645 = !DILocation(line: 91, column: 32, scope: !641, atomGroup: 1, atomRank: 1)
!646 = distinct !DISubprogram(name: "op_rare", scope: !1, file: !1, line: 92, type: !15, scopeLine: 92, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!647 = !DILocation(line: 92, column: 39, scope: !646)
!648 = !DILocation(line: 92, column: 41, scope: !646)
!649 = !DILocation(line: 92, column: 45, scope: !646, atomGroup: 1, atomRank: 2)
!650 = !DILocation(line: 92, column: 32, scope: !646, atomGroup: 1, atomRank: 1)
!651 = distinct !DISubprogram(name: "dispatch", scope: !1, file: !1, line: 96, type: !15, scopeLine: 96, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!652 = !DILocation(line: 97, column: 8, scope: !651)
!653 = !DILocation(line: 97, column: 17, scope: !651, atomGroup: 1, atomRank: 1)
!654 = !DILocation(line: 97, column: 24, scope: !651)
!655 = !DILocation(line: 97, column: 28, scope: !651)
!656 = !DILocation(line: 97, column: 26, scope: !651, atomGroup: 2, atomRank: 1)
!657 = !DILocation(line: 97, column: 3, scope: !651, atomGroup: 3, atomRank: 1)
!658 = !DILocation(line: 97, column: 3, scope: !651)
!659 = !DILocation(line: 98, column: 5, scope: !651)
!660 = !DILocation(line: 98, column: 22, scope: !651)
!661 = !DILocation(line: 98, column: 26, scope: !651)
!662 = !DILocation(line: 98, column: 24, scope: !651)
!663 = !DILocation(line: 98, column: 29, scope: !651, atomGroup: 4, atomRank: 2)
!664 = !DILocation(line: 98, column: 14, scope: !651, atomGroup: 4, atomRank: 1)
!665 = !DILocation(line: 99, column: 21, scope: !651)
!666 = !DILocation(line: 99, column: 26, scope: !651)
!667 = !DILocation(line: 99, column: 36, scope: !651)
!668 = !DILocation(line: 99, column: 41, scope: !651)
!669 = !DILocation(line: 99, column: 33, scope: !651)
!670 = !DILocation(line: 99, column: 9, scope: !651)
!671 = !{!672, !672, i64 0}
!672 = !{!"any pointer", !12, i64 0}
!673 = !DILocation(line: 99, column: 49, scope: !651)
!674 = !DILocation(line: 99, column: 9, scope: !651, atomGroup: 5, atomRank: 2)
!675 = !DILocation(line: 99, column: 7, scope: !651, atomGroup: 5, atomRank: 1)
!676 = !DILocation(line: 100, column: 3, scope: !651)
!677 = !DILocation(line: 100, column: 3, scope: !651, atomGroup: 7, atomRank: 1)
!678 = !DILocation(line: 97, column: 32, scope: !651)
!679 = !DILocation(line: 97, column: 32, scope: !651, atomGroup: 6, atomRank: 2)
!680 = !DILocation(line: 97, column: 32, scope: !651, atomGroup: 6, atomRank: 1)
!681 = distinct !{!681, !658, !676, !258}
!682 = !DILocation(line: 101, column: 10, scope: !651, atomGroup: 8, atomRank: 2)
!683 = !DILocation(line: 101, column: 3, scope: !651, atomGroup: 8, atomRank: 1)
!684 = distinct !DISubprogram(name: "pinned", scope: !1, file: !1, line: 104, type: !15, scopeLine: 104, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!685 = !DILocation(line: 104, column: 64, scope: !684)
!686 = !DILocation(line: 104, column: 66, scope: !684)
!687 = !DILocation(line: 104, column: 72, scope: !684)
!688 = !DILocation(line: 104, column: 70, scope: !684, atomGroup: 1, atomRank: 2)
!689 = !DILocation(line: 104, column: 57, scope: !684, atomGroup: 1, atomRank: 1)
!690 = distinct !DISubprogram(name: "bulky", scope: !1, file: !1, line: 106, type: !15, scopeLine: 106, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!691 = !DILocation(line: 107, column: 10, scope: !690)
!692 = !DILocation(line: 107, column: 3, scope: !690)
!693 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 1, atomRank: 2)
!694 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 1, atomRank: 1)
!695 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 2, atomRank: 2)
!696 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 2, atomRank: 1)
!697 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 3, atomRank: 2)
!698 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 3, atomRank: 1)
!699 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 4, atomRank: 2)
!700 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 4, atomRank: 1)
!701 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 5, atomRank: 2)
!702 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 5, atomRank: 1)
!703 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 6, atomRank: 2)
!704 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 6, atomRank: 1)
!705 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 7, atomRank: 2)
!706 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 7, atomRank: 1)
!707 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 8, atomRank: 2)
!708 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 8, atomRank: 1)
!709 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 9, atomRank: 2)
!710 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 9, atomRank: 1)
!711 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 10, atomRank: 2)
!712 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 10, atomRank: 1)
!713 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 11, atomRank: 2)
!714 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 11, atomRank: 1)
!715 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 12, atomRank: 2)
!716 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 12, atomRank: 1)
!717 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 13, atomRank: 2)
!718 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 13, atomRank: 1)
!719 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 14, atomRank: 2)
!720 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 14, atomRank: 1)
!721 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 15, atomRank: 2)
!722 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 15, atomRank: 1)
!723 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 16, atomRank: 2)
!724 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 16, atomRank: 1)
!725 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 17, atomRank: 2)
!726 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 17, atomRank: 1)
!727 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 18, atomRank: 2)
!728 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 18, atomRank: 1)
!729 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 19, atomRank: 2)
!730 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 19, atomRank: 1)
!731 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 20, atomRank: 2)
!732 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 20, atomRank: 1)
!733 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 21, atomRank: 2)
!734 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 21, atomRank: 1)
!735 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 22, atomRank: 2)
!736 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 22, atomRank: 1)
!737 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 23, atomRank: 2)
!738 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 23, atomRank: 1)
!739 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 24, atomRank: 2)
!740 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 24, atomRank: 1)
!741 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 25, atomRank: 2)
!742 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 25, atomRank: 1)
!743 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 26, atomRank: 2)
!744 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 26, atomRank: 1)
!745 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 27, atomRank: 2)
!746 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 27, atomRank: 1)
!747 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 28, atomRank: 2)
!748 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 28, atomRank: 1)
!749 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 29, atomRank: 2)
!750 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 29, atomRank: 1)
!751 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 30, atomRank: 2)
!752 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 30, atomRank: 1)
!753 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 31, atomRank: 2)
!754 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 31, atomRank: 1)
!755 = !DILocation(line: 107, column: 10, scope: !690, atomGroup: 32, atomRank: 2)
!756 = !DILocation(line: 107, column: 3, scope: !690, atomGroup: 32, atomRank: 1)
!757 = !DILocation(line: 107, column: 21, scope: !690)
!758 = !DILocation(line: 107, column: 14, scope: !690)
!759 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 33, atomRank: 2)
!760 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 33, atomRank: 1)
!761 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 34, atomRank: 2)
!762 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 34, atomRank: 1)
!763 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 35, atomRank: 2)
!764 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 35, atomRank: 1)
!765 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 36, atomRank: 2)
!766 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 36, atomRank: 1)
!767 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 37, atomRank: 2)
!768 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 37, atomRank: 1)
!769 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 38, atomRank: 2)
!770 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 38, atomRank: 1)
!771 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 39, atomRank: 2)
!772 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 39, atomRank: 1)
!773 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 40, atomRank: 2)
!774 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 40, atomRank: 1)
!775 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 41, atomRank: 2)
!776 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 41, atomRank: 1)
!777 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 42, atomRank: 2)
!778 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 42, atomRank: 1)
!779 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 43, atomRank: 2)
!780 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 43, atomRank: 1)
!781 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 44, atomRank: 2)
!782 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 44, atomRank: 1)
!783 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 45, atomRank: 2)
!784 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 45, atomRank: 1)
!785 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 46, atomRank: 2)
!786 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 46, atomRank: 1)
!787 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 47, atomRank: 2)
!788 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 47, atomRank: 1)
!789 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 48, atomRank: 2)
!790 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 48, atomRank: 1)
!791 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 49, atomRank: 2)
!792 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 49, atomRank: 1)
!793 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 50, atomRank: 2)
!794 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 50, atomRank: 1)
!795 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 51, atomRank: 2)
!796 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 51, atomRank: 1)
!797 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 52, atomRank: 2)
!798 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 52, atomRank: 1)
!799 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 53, atomRank: 2)
!800 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 53, atomRank: 1)
!801 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 54, atomRank: 2)
!802 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 54, atomRank: 1)
!803 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 55, atomRank: 2)
!804 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 55, atomRank: 1)
!805 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 56, atomRank: 2)
!806 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 56, atomRank: 1)
!807 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 57, atomRank: 2)
!808 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 57, atomRank: 1)
!809 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 58, atomRank: 2)
!810 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 58, atomRank: 1)
!811 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 59, atomRank: 2)
!812 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 59, atomRank: 1)
!813 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 60, atomRank: 2)
!814 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 60, atomRank: 1)
!815 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 61, atomRank: 2)
!816 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 61, atomRank: 1)
!817 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 62, atomRank: 2)
!818 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 62, atomRank: 1)
!819 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 63, atomRank: 2)
!820 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 63, atomRank: 1)
!821 = !DILocation(line: 107, column: 21, scope: !690, atomGroup: 64, atomRank: 2)
!822 = !DILocation(line: 107, column: 14, scope: !690, atomGroup: 64, atomRank: 1)
!823 = !DILocation(line: 107, column: 32, scope: !690)
!824 = !DILocation(line: 107, column: 25, scope: !690)
!825 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 65, atomRank: 2)
!826 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 65, atomRank: 1)
!827 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 66, atomRank: 2)
!828 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 66, atomRank: 1)
!829 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 67, atomRank: 2)
!830 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 67, atomRank: 1)
!831 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 68, atomRank: 2)
!832 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 68, atomRank: 1)
!833 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 69, atomRank: 2)
!834 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 69, atomRank: 1)
!835 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 70, atomRank: 2)
!836 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 70, atomRank: 1)
!837 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 71, atomRank: 2)
!838 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 71, atomRank: 1)
!839 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 72, atomRank: 2)
!840 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 72, atomRank: 1)
!841 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 73, atomRank: 2)
!842 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 73, atomRank: 1)
!843 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 74, atomRank: 2)
!844 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 74, atomRank: 1)
!845 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 75, atomRank: 2)
!846 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 75, atomRank: 1)
!847 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 76, atomRank: 2)
!848 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 76, atomRank: 1)
!849 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 77, atomRank: 2)
!850 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 77, atomRank: 1)
!851 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 78, atomRank: 2)
!852 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 78, atomRank: 1)
!853 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 79, atomRank: 2)
!854 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 79, atomRank: 1)
!855 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 80, atomRank: 2)
!856 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 80, atomRank: 1)
!857 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 81, atomRank: 2)
!858 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 81, atomRank: 1)
!859 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 82, atomRank: 2)
!860 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 82, atomRank: 1)
!861 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 83, atomRank: 2)
!862 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 83, atomRank: 1)
!863 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 84, atomRank: 2)
!864 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 84, atomRank: 1)
!865 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 85, atomRank: 2)
!866 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 85, atomRank: 1)
!867 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 86, atomRank: 2)
!868 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 86, atomRank: 1)
!869 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 87, atomRank: 2)
!870 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 87, atomRank: 1)
!871 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 88, atomRank: 2)
!872 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 88, atomRank: 1)
!873 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 89, atomRank: 2)
!874 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 89, atomRank: 1)
!875 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 90, atomRank: 2)
!876 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 90, atomRank: 1)
!877 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 91, atomRank: 2)
!878 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 91, atomRank: 1)
!879 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 92, atomRank: 2)
!880 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 92, atomRank: 1)
!881 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 93, atomRank: 2)
!882 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 93, atomRank: 1)
!883 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 94, atomRank: 2)
!884 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 94, atomRank: 1)
!885 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 95, atomRank: 2)
!886 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 95, atomRank: 1)
!887 = !DILocation(line: 107, column: 32, scope: !690, atomGroup: 96, atomRank: 2)
!888 = !DILocation(line: 107, column: 25, scope: !690, atomGroup: 96, atomRank: 1)
!889 = !DILocation(line: 107, column: 43, scope: !690)
!890 = !DILocation(line: 107, column: 36, scope: !690)
!891 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 97, atomRank: 2)
!892 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 97, atomRank: 1)
!893 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 98, atomRank: 2)
!894 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 98, atomRank: 1)
!895 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 99, atomRank: 2)
!896 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 99, atomRank: 1)
!897 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 100, atomRank: 2)
!898 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 100, atomRank: 1)
!899 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 101, atomRank: 2)
!900 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 101, atomRank: 1)
!901 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 102, atomRank: 2)
!902 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 102, atomRank: 1)
!903 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 103, atomRank: 2)
!904 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 103, atomRank: 1)
!905 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 104, atomRank: 2)
!906 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 104, atomRank: 1)
!907 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 105, atomRank: 2)
!908 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 105, atomRank: 1)
!909 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 106, atomRank: 2)
!910 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 106, atomRank: 1)
!911 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 107, atomRank: 2)
!912 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 107, atomRank: 1)
!913 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 108, atomRank: 2)
!914 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 108, atomRank: 1)
!915 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 109, atomRank: 2)
!916 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 109, atomRank: 1)
!917 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 110, atomRank: 2)
!918 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 110, atomRank: 1)
!919 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 111, atomRank: 2)
!920 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 111, atomRank: 1)
!921 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 112, atomRank: 2)
!922 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 112, atomRank: 1)
!923 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 113, atomRank: 2)
!924 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 113, atomRank: 1)
!925 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 114, atomRank: 2)
!926 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 114, atomRank: 1)
!927 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 115, atomRank: 2)
!928 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 115, atomRank: 1)
!929 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 116, atomRank: 2)
!930 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 116, atomRank: 1)
!931 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 117, atomRank: 2)
!932 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 117, atomRank: 1)
!933 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 118, atomRank: 2)
!934 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 118, atomRank: 1)
!935 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 119, atomRank: 2)
!936 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 119, atomRank: 1)
!937 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 120, atomRank: 2)
!938 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 120, atomRank: 1)
!939 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 121, atomRank: 2)
!940 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 121, atomRank: 1)
!941 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 122, atomRank: 2)
!942 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 122, atomRank: 1)
!943 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 123, atomRank: 2)
!944 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 123, atomRank: 1)
!945 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 124, atomRank: 2)
!946 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 124, atomRank: 1)
!947 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 125, atomRank: 2)
!948 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 125, atomRank: 1)
!949 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 126, atomRank: 2)
!950 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 126, atomRank: 1)
!951 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 127, atomRank: 2)
!952 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 127, atomRank: 1)
!953 = !DILocation(line: 107, column: 43, scope: !690, atomGroup: 128, atomRank: 2)
!954 = !DILocation(line: 107, column: 36, scope: !690, atomGroup: 128, atomRank: 1)
!955 = !DILocation(line: 108, column: 10, scope: !690)
!956 = !DILocation(line: 108, column: 3, scope: !690)
!957 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 129, atomRank: 2)
!958 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 129, atomRank: 1)
!959 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 130, atomRank: 2)
!960 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 130, atomRank: 1)
!961 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 131, atomRank: 2)
!962 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 131, atomRank: 1)
!963 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 132, atomRank: 2)
!964 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 132, atomRank: 1)
!965 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 133, atomRank: 2)
!966 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 133, atomRank: 1)
!967 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 134, atomRank: 2)
!968 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 134, atomRank: 1)
!969 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 135, atomRank: 2)
!970 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 135, atomRank: 1)
!971 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 136, atomRank: 2)
!972 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 136, atomRank: 1)
!973 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 137, atomRank: 2)
!974 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 137, atomRank: 1)
!975 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 138, atomRank: 2)
!976 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 138, atomRank: 1)
!977 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 139, atomRank: 2)
!978 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 139, atomRank: 1)
!979 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 140, atomRank: 2)
!980 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 140, atomRank: 1)
!981 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 141, atomRank: 2)
!982 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 141, atomRank: 1)
!983 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 142, atomRank: 2)
!984 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 142, atomRank: 1)
!985 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 143, atomRank: 2)
!986 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 143, atomRank: 1)
!987 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 144, atomRank: 2)
!988 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 144, atomRank: 1)
!989 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 145, atomRank: 2)
!990 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 145, atomRank: 1)
!991 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 146, atomRank: 2)
!992 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 146, atomRank: 1)
!993 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 147, atomRank: 2)
!994 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 147, atomRank: 1)
!995 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 148, atomRank: 2)
!996 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 148, atomRank: 1)
!997 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 149, atomRank: 2)
!998 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 149, atomRank: 1)
!999 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 150, atomRank: 2)
!1000 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 150, atomRank: 1)
!1001 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 151, atomRank: 2)
!1002 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 151, atomRank: 1)
!1003 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 152, atomRank: 2)
!1004 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 152, atomRank: 1)
!1005 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 153, atomRank: 2)
!1006 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 153, atomRank: 1)
!1007 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 154, atomRank: 2)
!1008 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 154, atomRank: 1)
!1009 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 155, atomRank: 2)
!1010 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 155, atomRank: 1)
!1011 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 156, atomRank: 2)
!1012 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 156, atomRank: 1)
!1013 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 157, atomRank: 2)
!1014 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 157, atomRank: 1)
!1015 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 158, atomRank: 2)
!1016 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 158, atomRank: 1)
!1017 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 159, atomRank: 2)
!1018 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 159, atomRank: 1)
!1019 = !DILocation(line: 108, column: 10, scope: !690, atomGroup: 160, atomRank: 2)
!1020 = !DILocation(line: 108, column: 3, scope: !690, atomGroup: 160, atomRank: 1)
!1021 = !DILocation(line: 108, column: 21, scope: !690)
!1022 = !DILocation(line: 108, column: 14, scope: !690)
!1023 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 161, atomRank: 2)
!1024 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 161, atomRank: 1)
!1025 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 162, atomRank: 2)
!1026 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 162, atomRank: 1)
!1027 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 163, atomRank: 2)
!1028 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 163, atomRank: 1)
!1029 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 164, atomRank: 2)
!1030 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 164, atomRank: 1)
!1031 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 165, atomRank: 2)
!1032 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 165, atomRank: 1)
!1033 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 166, atomRank: 2)
!1034 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 166, atomRank: 1)
!1035 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 167, atomRank: 2)
!1036 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 167, atomRank: 1)
!1037 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 168, atomRank: 2)
!1038 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 168, atomRank: 1)
!1039 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 169, atomRank: 2)
!1040 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 169, atomRank: 1)
!1041 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 170, atomRank: 2)
!1042 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 170, atomRank: 1)
!1043 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 171, atomRank: 2)
!1044 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 171, atomRank: 1)
!1045 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 172, atomRank: 2)
!1046 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 172, atomRank: 1)
!1047 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 173, atomRank: 2)
!1048 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 173, atomRank: 1)
!1049 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 174, atomRank: 2)
!1050 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 174, atomRank: 1)
!1051 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 175, atomRank: 2)
!1052 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 175, atomRank: 1)
!1053 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 176, atomRank: 2)
!1054 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 176, atomRank: 1)
!1055 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 177, atomRank: 2)
!1056 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 177, atomRank: 1)
!1057 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 178, atomRank: 2)
!1058 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 178, atomRank: 1)
!1059 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 179, atomRank: 2)
!1060 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 179, atomRank: 1)
!1061 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 180, atomRank: 2)
!1062 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 180, atomRank: 1)
!1063 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 181, atomRank: 2)
!1064 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 181, atomRank: 1)
!1065 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 182, atomRank: 2)
!1066 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 182, atomRank: 1)
!1067 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 183, atomRank: 2)
!1068 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 183, atomRank: 1)
!1069 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 184, atomRank: 2)
!1070 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 184, atomRank: 1)
!1071 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 185, atomRank: 2)
!1072 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 185, atomRank: 1)
!1073 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 186, atomRank: 2)
!1074 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 186, atomRank: 1)
!1075 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 187, atomRank: 2)
!1076 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 187, atomRank: 1)
!1077 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 188, atomRank: 2)
!1078 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 188, atomRank: 1)
!1079 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 189, atomRank: 2)
!1080 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 189, atomRank: 1)
!1081 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 190, atomRank: 2)
!1082 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 190, atomRank: 1)
!1083 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 191, atomRank: 2)
!1084 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 191, atomRank: 1)
!1085 = !DILocation(line: 108, column: 21, scope: !690, atomGroup: 192, atomRank: 2)
!1086 = !DILocation(line: 108, column: 14, scope: !690, atomGroup: 192, atomRank: 1)
!1087 = !DILocation(line: 108, column: 32, scope: !690)
!1088 = !DILocation(line: 108, column: 25, scope: !690)
!1089 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 193, atomRank: 2)
!1090 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 193, atomRank: 1)
!1091 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 194, atomRank: 2)
!1092 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 194, atomRank: 1)
!1093 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 195, atomRank: 2)
!1094 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 195, atomRank: 1)
!1095 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 196, atomRank: 2)
!1096 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 196, atomRank: 1)
!1097 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 197, atomRank: 2)
!1098 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 197, atomRank: 1)
!1099 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 198, atomRank: 2)
!1100 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 198, atomRank: 1)
!1101 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 199, atomRank: 2)
!1102 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 199, atomRank: 1)
!1103 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 200, atomRank: 2)
!1104 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 200, atomRank: 1)
!1105 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 201, atomRank: 2)
!1106 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 201, atomRank: 1)
!1107 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 202, atomRank: 2)
!1108 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 202, atomRank: 1)
!1109 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 203, atomRank: 2)
!1110 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 203, atomRank: 1)
!1111 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 204, atomRank: 2)
!1112 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 204, atomRank: 1)
!1113 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 205, atomRank: 2)
!1114 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 205, atomRank: 1)
!1115 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 206, atomRank: 2)
!1116 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 206, atomRank: 1)
!1117 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 207, atomRank: 2)
!1118 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 207, atomRank: 1)
!1119 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 208, atomRank: 2)
!1120 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 208, atomRank: 1)
!1121 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 209, atomRank: 2)
!1122 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 209, atomRank: 1)
!1123 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 210, atomRank: 2)
!1124 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 210, atomRank: 1)
!1125 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 211, atomRank: 2)
!1126 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 211, atomRank: 1)
!1127 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 212, atomRank: 2)
!1128 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 212, atomRank: 1)
!1129 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 213, atomRank: 2)
!1130 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 213, atomRank: 1)
!1131 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 214, atomRank: 2)
!1132 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 214, atomRank: 1)
!1133 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 215, atomRank: 2)
!1134 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 215, atomRank: 1)
!1135 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 216, atomRank: 2)
!1136 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 216, atomRank: 1)
!1137 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 217, atomRank: 2)
!1138 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 217, atomRank: 1)
!1139 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 218, atomRank: 2)
!1140 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 218, atomRank: 1)
!1141 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 219, atomRank: 2)
!1142 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 219, atomRank: 1)
!1143 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 220, atomRank: 2)
!1144 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 220, atomRank: 1)
!1145 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 221, atomRank: 2)
!1146 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 221, atomRank: 1)
!1147 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 222, atomRank: 2)
!1148 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 222, atomRank: 1)
!1149 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 223, atomRank: 2)
!1150 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 223, atomRank: 1)
!1151 = !DILocation(line: 108, column: 32, scope: !690, atomGroup: 224, atomRank: 2)
!1152 = !DILocation(line: 108, column: 25, scope: !690, atomGroup: 224, atomRank: 1)
!1153 = !DILocation(line: 108, column: 43, scope: !690)
!1154 = !DILocation(line: 108, column: 36, scope: !690)
!1155 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 225, atomRank: 2)
!1156 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 225, atomRank: 1)
!1157 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 226, atomRank: 2)
!1158 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 226, atomRank: 1)
!1159 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 227, atomRank: 2)
!1160 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 227, atomRank: 1)
!1161 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 228, atomRank: 2)
!1162 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 228, atomRank: 1)
!1163 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 229, atomRank: 2)
!1164 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 229, atomRank: 1)
!1165 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 230, atomRank: 2)
!1166 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 230, atomRank: 1)
!1167 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 231, atomRank: 2)
!1168 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 231, atomRank: 1)
!1169 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 232, atomRank: 2)
!1170 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 232, atomRank: 1)
!1171 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 233, atomRank: 2)
!1172 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 233, atomRank: 1)
!1173 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 234, atomRank: 2)
!1174 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 234, atomRank: 1)
!1175 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 235, atomRank: 2)
!1176 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 235, atomRank: 1)
!1177 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 236, atomRank: 2)
!1178 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 236, atomRank: 1)
!1179 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 237, atomRank: 2)
!1180 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 237, atomRank: 1)
!1181 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 238, atomRank: 2)
!1182 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 238, atomRank: 1)
!1183 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 239, atomRank: 2)
!1184 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 239, atomRank: 1)
!1185 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 240, atomRank: 2)
!1186 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 240, atomRank: 1)
!1187 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 241, atomRank: 2)
!1188 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 241, atomRank: 1)
!1189 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 242, atomRank: 2)
!1190 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 242, atomRank: 1)
!1191 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 243, atomRank: 2)
!1192 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 243, atomRank: 1)
!1193 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 244, atomRank: 2)
!1194 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 244, atomRank: 1)
!1195 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 245, atomRank: 2)
!1196 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 245, atomRank: 1)
!1197 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 246, atomRank: 2)
!1198 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 246, atomRank: 1)
!1199 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 247, atomRank: 2)
!1200 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 247, atomRank: 1)
!1201 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 248, atomRank: 2)
!1202 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 248, atomRank: 1)
!1203 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 249, atomRank: 2)
!1204 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 249, atomRank: 1)
!1205 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 250, atomRank: 2)
!1206 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 250, atomRank: 1)
!1207 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 251, atomRank: 2)
!1208 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 251, atomRank: 1)
!1209 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 252, atomRank: 2)
!1210 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 252, atomRank: 1)
!1211 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 253, atomRank: 2)
!1212 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 253, atomRank: 1)
!1213 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 254, atomRank: 2)
!1214 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 254, atomRank: 1)
!1215 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 255, atomRank: 2)
!1216 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 255, atomRank: 1)
!1217 = !DILocation(line: 108, column: 43, scope: !690, atomGroup: 256, atomRank: 2)
!1218 = !DILocation(line: 108, column: 36, scope: !690, atomGroup: 256, atomRank: 1)
!1219 = !DILocation(line: 109, column: 10, scope: !690, atomGroup: 257, atomRank: 2)
!1220 = !DILocation(line: 109, column: 3, scope: !690, atomGroup: 257, atomRank: 1)
!1221 = distinct !DISubprogram(name: "never_called", scope: !1, file: !1, line: 112, type: !15, scopeLine: 112, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!1222 = !DILocation(line: 113, column: 10, scope: !1221)
!1223 = !DILocation(line: 113, column: 3, scope: !1221)
!1224 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 1, atomRank: 2)
!1225 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 1, atomRank: 1)
!1226 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 2, atomRank: 2)
!1227 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 2, atomRank: 1)
!1228 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 3, atomRank: 2)
!1229 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 3, atomRank: 1)
!1230 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 4, atomRank: 2)
!1231 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 4, atomRank: 1)
!1232 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 5, atomRank: 2)
!1233 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 5, atomRank: 1)
!1234 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 6, atomRank: 2)
!1235 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 6, atomRank: 1)
!1236 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 7, atomRank: 2)
!1237 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 7, atomRank: 1)
!1238 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 8, atomRank: 2)
!1239 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 8, atomRank: 1)
!1240 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 9, atomRank: 2)
!1241 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 9, atomRank: 1)
!1242 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 10, atomRank: 2)
!1243 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 10, atomRank: 1)
!1244 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 11, atomRank: 2)
!1245 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 11, atomRank: 1)
!1246 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 12, atomRank: 2)
!1247 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 12, atomRank: 1)
!1248 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 13, atomRank: 2)
!1249 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 13, atomRank: 1)
!1250 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 14, atomRank: 2)
!1251 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 14, atomRank: 1)
!1252 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 15, atomRank: 2)
!1253 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 15, atomRank: 1)
!1254 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 16, atomRank: 2)
!1255 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 16, atomRank: 1)
!1256 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 17, atomRank: 2)
!1257 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 17, atomRank: 1)
!1258 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 18, atomRank: 2)
!1259 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 18, atomRank: 1)
!1260 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 19, atomRank: 2)
!1261 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 19, atomRank: 1)
!1262 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 20, atomRank: 2)
!1263 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 20, atomRank: 1)
!1264 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 21, atomRank: 2)
!1265 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 21, atomRank: 1)
!1266 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 22, atomRank: 2)
!1267 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 22, atomRank: 1)
!1268 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 23, atomRank: 2)
!1269 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 23, atomRank: 1)
!1270 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 24, atomRank: 2)
!1271 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 24, atomRank: 1)
!1272 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 25, atomRank: 2)
!1273 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 25, atomRank: 1)
!1274 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 26, atomRank: 2)
!1275 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 26, atomRank: 1)
!1276 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 27, atomRank: 2)
!1277 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 27, atomRank: 1)
!1278 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 28, atomRank: 2)
!1279 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 28, atomRank: 1)
!1280 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 29, atomRank: 2)
!1281 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 29, atomRank: 1)
!1282 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 30, atomRank: 2)
!1283 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 30, atomRank: 1)
!1284 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 31, atomRank: 2)
!1285 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 31, atomRank: 1)
!1286 = !DILocation(line: 113, column: 10, scope: !1221, atomGroup: 32, atomRank: 2)
!1287 = !DILocation(line: 113, column: 3, scope: !1221, atomGroup: 32, atomRank: 1)
!1288 = !DILocation(line: 114, column: 19, scope: !1221)
!1289 = !DILocation(line: 114, column: 10, scope: !1221, atomGroup: 33, atomRank: 2)
!1290 = !DILocation(line: 114, column: 3, scope: !1221, atomGroup: 33, atomRank: 1)
!1291 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 117, type: !15, scopeLine: 117, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!1292 = !{!1293, !1293, i64 0}
!1293 = !{!"p2 omnipotent char", !1294, i64 0}
!1294 = !{!"any p2 pointer", !672, i64 0}
!1295 = !DILocation(line: 118, column: 3, scope: !1291)
!1296 = !DILocation(line: 118, column: 21, scope: !1291)
!1297 = !DILocation(line: 118, column: 26, scope: !1291, atomGroup: 2, atomRank: 2)
!1298 = !DILocation(line: 118, column: 21, scope: !1291, atomGroup: 2, atomRank: 1)
!1299 = !DILocation(line: 118, column: 50, scope: !1291)
!1300 = !{!1301, !1301, i64 0}
!1301 = !{!"p1 omnipotent char", !672, i64 0}
!1302 = !DILocation(line: 118, column: 42, scope: !1291)
!1303 = !DILocation(line: 118, column: 32, scope: !1291)
!1304 = !DILocation(line: 118, column: 21, scope: !1291, atomGroup: 1, atomRank: 2)
!1305 = !DILocation(line: 118, column: 12, scope: !1291, atomGroup: 1, atomRank: 1)
!1306 = !DILocation(line: 119, column: 3, scope: !1291)
!1307 = !DILocation(line: 119, column: 12, scope: !1291, atomGroup: 3, atomRank: 1)
!1308 = !DILocation(line: 120, column: 8, scope: !1291)
!1309 = !DILocation(line: 120, column: 17, scope: !1291, atomGroup: 4, atomRank: 1)
!1310 = !DILocation(line: 120, column: 28, scope: !1291)
!1311 = !DILocation(line: 120, column: 36, scope: !1291)
!1312 = !DILocation(line: 120, column: 34, scope: !1291, atomGroup: 5, atomRank: 1)
!1313 = !DILocation(line: 120, column: 3, scope: !1291, atomGroup: 6, atomRank: 1)
!1314 = !DILocation(line: 120, column: 3, scope: !1291)
!1315 = !DILocation(line: 121, column: 18, scope: !1291)
!1316 = !DILocation(line: 121, column: 9, scope: !1291, atomGroup: 7, atomRank: 2)
!1317 = !DILocation(line: 121, column: 7, scope: !1291, atomGroup: 7, atomRank: 1)
!1318 = !DILocation(line: 122, column: 18, scope: !1291)
!1319 = !DILocation(line: 122, column: 9, scope: !1291, atomGroup: 8, atomRank: 2)
!1320 = !DILocation(line: 122, column: 7, scope: !1291, atomGroup: 8, atomRank: 1)
!1321 = !DILocation(line: 123, column: 18, scope: !1291)
!1322 = !DILocation(line: 123, column: 26, scope: !1291)
!1323 = !DILocation(line: 123, column: 28, scope: !1291)
!1324 = !DILocation(line: 123, column: 23, scope: !1291)
!1325 = !DILocation(line: 123, column: 9, scope: !1291, atomGroup: 9, atomRank: 2)
!1326 = !DILocation(line: 123, column: 7, scope: !1291, atomGroup: 9, atomRank: 1)
!1327 = !DILocation(line: 124, column: 19, scope: !1291)
!1328 = !DILocation(line: 124, column: 27, scope: !1291)
!1329 = !DILocation(line: 124, column: 33, scope: !1291)
!1330 = !DILocation(line: 124, column: 24, scope: !1291)
!1331 = !DILocation(line: 124, column: 10, scope: !1291)
!1332 = !DILocation(line: 124, column: 7, scope: !1291)
!1333 = !DILocation(line: 124, column: 7, scope: !1291, atomGroup: 10, atomRank: 2)
!1334 = !DILocation(line: 124, column: 7, scope: !1291, atomGroup: 10, atomRank: 1)
!1335 = !DILocation(line: 125, column: 18, scope: !1291)
!1336 = !DILocation(line: 125, column: 24, scope: !1291)
!1337 = !DILocation(line: 125, column: 10, scope: !1291)
!1338 = !DILocation(line: 125, column: 7, scope: !1291)
!1339 = !DILocation(line: 125, column: 7, scope: !1291, atomGroup: 11, atomRank: 2)
!1340 = !DILocation(line: 125, column: 7, scope: !1291, atomGroup: 11, atomRank: 1)
!1341 = !DILocation(line: 126, column: 18, scope: !1291)
!1342 = !DILocation(line: 126, column: 27, scope: !1291)
!1343 = !DILocation(line: 126, column: 33, scope: !1291)
!1344 = !DILocation(line: 126, column: 24, scope: !1291)
!1345 = !DILocation(line: 126, column: 9, scope: !1291, atomGroup: 12, atomRank: 2)
!1346 = !DILocation(line: 126, column: 7, scope: !1291, atomGroup: 12, atomRank: 1)
!1347 = !DILocation(line: 127, column: 16, scope: !1291)
!1348 = !DILocation(line: 127, column: 9, scope: !1291, atomGroup: 13, atomRank: 2)
!1349 = !DILocation(line: 127, column: 7, scope: !1291, atomGroup: 13, atomRank: 1)
!1350 = !DILocation(line: 128, column: 15, scope: !1291)
!1351 = !DILocation(line: 128, column: 9, scope: !1291, atomGroup: 14, atomRank: 2)
!1352 = !DILocation(line: 128, column: 7, scope: !1291, atomGroup: 14, atomRank: 1)
!1353 = !DILocation(line: 129, column: 9, scope: !1291)
!1354 = !DILocation(line: 129, column: 15, scope: !1291)
!1355 = !DILocation(line: 129, column: 21, scope: !1291, atomGroup: 15, atomRank: 2)
!1356 = !DILocation(line: 129, column: 21, scope: !1291, atomGroup: 15, atomRank: 1)
!1357 = !DILocation(line: 130, column: 21, scope: !1291)
!1358 = !DILocation(line: 130, column: 11, scope: !1291, atomGroup: 16, atomRank: 2)
!1359 = !DILocation(line: 130, column: 9, scope: !1291, atomGroup: 16, atomRank: 1)
!1360 = !DILocation(line: 130, column: 7, scope: !1291)
!1361 = !DILocation(line: 131, column: 9, scope: !1291)
!1362 = !DILocation(line: 131, column: 14, scope: !1291, atomGroup: 17, atomRank: 2)
!1363 = !DILocation(line: 131, column: 14, scope: !1291, atomGroup: 17, atomRank: 1)
!1364 = !DILocation(line: 132, column: 24, scope: !1291)
!1365 = !DILocation(line: 132, column: 11, scope: !1291, atomGroup: 18, atomRank: 2)
!1366 = !DILocation(line: 132, column: 9, scope: !1291, atomGroup: 18, atomRank: 1)
!1367 = !DILocation(line: 132, column: 7, scope: !1291)
!1368 = !DILocation(line: 133, column: 3, scope: !1291, atomGroup: 20, atomRank: 1)
!1369 = !DILocation(line: 120, column: 49, scope: !1291)
!1370 = !DILocation(line: 120, column: 49, scope: !1291, atomGroup: 19, atomRank: 2)
!1371 = !DILocation(line: 120, column: 49, scope: !1291, atomGroup: 19, atomRank: 1)
!1372 = distinct !{!1372, !1314, !1373, !258}
!1373 = !DILocation(line: 133, column: 3, scope: !1291)
!1374 = !DILocation(line: 134, column: 18, scope: !1291)
!1375 = !DILocation(line: 134, column: 3, scope: !1291)
!1376 = !DILocation(line: 136, column: 1, scope: !1291)
!1377 = !DILocation(line: 135, column: 3, scope: !1291, atomGroup: 22, atomRank: 1)
!1378 = !DISubprogram(name: "strtoul", scope: !1379, file: !1379, line: 181, type: !15, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!1379 = !DIFile(filename: "include/stdlib.h", directory: "", checksumkind: CSK_MD5, checksum: "4b47dc81a92f1fe77a152c0aac236718")
!1380 = !DISubprogram(name: "printf", scope: !1381, file: !1381, line: 356, type: !15, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!1381 = !DIFile(filename: "include/stdio.h", directory: "", checksumkind: CSK_MD5, checksum: "b5a90985555f47bfb88eff5a8f0f5b72")

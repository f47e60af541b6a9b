; ModuleID = 'small.4dca52b3df3c08d4-cgu.0'
source_filename = "small.4dca52b3df3c08d4-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@alloc_d5d63661ce38e57b54d4c1027635d1bd = private unnamed_addr constant [9 x i8] c"small.rs\00", align 1
@alloc_20f10d3e744f99307db905cdc6536763 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_d5d63661ce38e57b54d4c1027635d1bd, [16 x i8] c"\08\00\00\00\00\00\00\00\0F\00\00\00\0B\00\00\00" }>, align 8
@alloc_a9ad813f062a39bfd5218bddb8801b16 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_d5d63661ce38e57b54d4c1027635d1bd, [16 x i8] c"\08\00\00\00\00\00\00\00\0F\00\00\00$\00\00\00" }>, align 8

; small::run
; Function Attrs: nonlazybind uwtable
define noundef i32 @_RNvCs6G4Iq0jBgBk_5small3run(ptr noalias noundef nonnull readonly align 4 captures(address, read_provenance) %v.0, i64 noundef range(i64 0, 2305843009213693952) %v.1, i64 noundef %i) unnamed_addr #0 !dbg !7 {
start:
  %_6 = icmp ult i64 %i, %v.1, !dbg !12
  br i1 %_6, label %bb1, label %panic, !dbg !12

bb1:                                              ; preds = %start
  %0 = getelementptr inbounds nuw i32, ptr %v.0, i64 %i, !dbg !12
  %_4 = load i32, ptr %0, align 4, !dbg !12, !noundef !11
  %_11 = icmp ult i64 0, %v.1, !dbg !13
  br i1 %_11, label %bb2, label %panic1, !dbg !13

panic:                                            ; preds = %start
; call core::panicking::panic_bounds_check
  call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %i, i64 noundef %v.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_20f10d3e744f99307db905cdc6536763) #4, !dbg !12
  unreachable, !dbg !12

bb2:                                              ; preds = %bb1
  %1 = getelementptr inbounds nuw i32, ptr %v.0, i64 0, !dbg !13
  %_10 = load i32, ptr %1, align 4, !dbg !13, !noundef !11
  %_9 = xor i32 7, %_10, !dbg !14
; call small::barred
  %_8 = call noundef i32 @_RNvCs6G4Iq0jBgBk_5small6barred(i32 noundef %_9) #5, !dbg !15
; call <small::Meter as core::ops::arith::Add>::add
  %_0 = call noundef i32 @_RNvXCs6G4Iq0jBgBk_5smallNtB2_5MeterNtNtNtCsgEmfK2I1SDS_4core3ops5arith3Add3add(i32 noundef %_4, i32 noundef %_8), !dbg !16
  ret i32 %_0, !dbg !17

panic1:                                           ; preds = %bb1
; call core::panicking::panic_bounds_check
  call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef 0, i64 noundef %v.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_a9ad813f062a39bfd5218bddb8801b16) #4, !dbg !13
  unreachable, !dbg !13
}

; small::barred
; Function Attrs: noinline nonlazybind uwtable
define noundef i32 @_RNvCs6G4Iq0jBgBk_5small6barred(i32 noundef %x) unnamed_addr #1 !dbg !18 {
start:
  %_0 = udiv i32 %x, 3, !dbg !19
  ret i32 %_0, !dbg !20
}

; <u32>::wrapping_add
; Function Attrs: alwaysinline nonlazybind uwtable
define internal noundef i32 @_RNvMs6_NtCsgEmfK2I1SDS_4core3numm12wrapping_add(i32 noundef %self, i32 noundef %rhs) unnamed_addr #2 !dbg !21 {
start:
  %_0 = add i32 %self, %rhs, !dbg !26
  ret i32 %_0, !dbg !27
}

; <small::Meter as core::ops::arith::Add>::add
; Function Attrs: nonlazybind uwtable
define noundef i32 @_RNvXCs6G4Iq0jBgBk_5smallNtB2_5MeterNtNtNtCsgEmfK2I1SDS_4core3ops5arith3Add3add(i32 noundef %self, i32 noundef %other) unnamed_addr #0 !dbg !28 {
start:
; call <u32>::wrapping_add
  %_0 = call noundef i32 @_RNvMs6_NtCsgEmfK2I1SDS_4core3numm12wrapping_add(i32 noundef %self, i32 noundef %other) #6, !dbg !30
  ret i32 %_0, !dbg !31
}

; core::panicking::panic_bounds_check
; Function Attrs: cold minsize noinline noreturn nonlazybind optsize uwtable
declare void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef, i64 noundef, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #3

attributes #0 = { nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { noinline nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { alwaysinline nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #3 = { cold minsize noinline noreturn nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #4 = { noinline noreturn }
attributes #5 = { noinline }
attributes #6 = { alwaysinline }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.dbg.cu = !{!5}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!5 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !6, producer: "clang LLVM (rustc version 1.95.0 (59807616e 2026-04-14))", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!6 = !DIFile(filename: "small.rs/@/small.4dca52b3df3c08d4-cgu.0", directory: ".")
!7 = distinct !DISubprogram(name: "run", linkageName: "_RNvCs6G4Iq0jBgBk_5small3run", scope: !9, file: !8, line: 14, type: !10, scopeLine: 14, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!8 = !DIFile(filename: "small.rs", directory: ".", checksumkind: CSK_MD5, checksum: "45062d25651c4fb4bf611a64229aa180")
!9 = !DINamespace(name: "small", scope: null)
!10 = !DISubroutineType(types: !11)
!11 = !{}
!12 = !DILocation(line: 15, column: 11, scope: !7)
!13 = !DILocation(line: 15, column: 36, scope: !7)
!14 = !DILocation(line: 15, column: 32, scope: !7)
!15 = !DILocation(line: 15, column: 25, scope: !7)
!16 = !DILocation(line: 15, column: 5, scope: !7)
!17 = !DILocation(line: 16, column: 2, scope: !7)
!18 = distinct !DISubprogram(name: "barred", linkageName: "_RNvCs6G4Iq0jBgBk_5small6barred", scope: !9, file: !8, line: 11, type: !10, scopeLine: 11, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!19 = !DILocation(line: 12, column: 5, scope: !18)
!20 = !DILocation(line: 13, column: 2, scope: !18)
!21 = distinct !DISubprogram(name: "wrapping_add", linkageName: "_RNvMs6_NtCsgEmfK2I1SDS_4core3numm12wrapping_add", scope: !23, file: !22, line: 2456, type: !10, scopeLine: 2456, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!22 = !DIFile(filename: "library/core/src/num/uint_macros.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "de2f29a3485fc28d710ba6c3062e6efa")
!23 = !DINamespace(name: "{impl#8}", scope: !24)
!24 = !DINamespace(name: "num", scope: !25)
!25 = !DINamespace(name: "core", scope: null)
!26 = !DILocation(line: 2457, column: 13, scope: !21)
!27 = !DILocation(line: 2458, column: 10, scope: !21)
!28 = distinct !DISubprogram(name: "add", linkageName: "_RNvXCs6G4Iq0jBgBk_5smallNtB2_5MeterNtNtNtCsgEmfK2I1SDS_4core3ops5arith3Add3add", scope: !29, file: !8, line: 6, type: !10, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !11)
!29 = !DINamespace(name: "{impl#0}", scope: !9)
!30 = !DILocation(line: 7, column: 16, scope: !28)
!31 = !DILocation(line: 8, column: 6, scope: !28)
